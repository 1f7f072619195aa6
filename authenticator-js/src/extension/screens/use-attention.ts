import { useEffect, useState } from "preact/hooks";

const PAUSE_MILLIS = 500;

/**
 * Whether the user has had a moment to see `question`, since it appeared or the window came to the front. A site
 * chooses when its prompt opens, and could time that for a click or a key that was meant for the page.
 */
export function useAttention(question: string): boolean {
  const [seen, setSeen] = useState<string>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function restart() {
      clearTimeout(timer);
      setSeen(undefined);
      timer = setTimeout(() => setSeen(question), PAUSE_MILLIS);
    }
    restart();
    addEventListener("focus", restart);
    return () => {
      clearTimeout(timer);
      removeEventListener("focus", restart);
    };
  }, [question]);
  return seen === question;
}
