import { isLogFault, isRetryable } from "../failure";
import type { Choice, ErrorView } from "../flows/ui";
import { message } from "./messages";
import { FallbackOffer } from "./plain-oidc";
import { Actions, type Question, Screen } from "./screen";

export function ErrorScreen({ view, answer }: Question<ErrorView, Choice | "fallback">) {
  const { cause, origin, fallback, aboutHistory, cancelsToHome } = view;
  const cancel = origin ? message("error.next.cancel", { origin }) : message("error.next.cancelHome");
  const next = message(isRetryable(cause) ? "error.next.retry" : "error.next.home");
  return (
    <Screen name="error" title={message(`error.${cause}.title`)} onContinue={() => answer("continue")}>
      <p class="notice warning" data-cause={cause}>
        {message(`error.${cause}.body`)}
      </p>
      {isLogFault(cause) && !aboutHistory && <p>{message("error.unrecorded")}</p>}
      {origin || cancelsToHome ? (
        <Actions hint={[next, " ", cancel]} onCancel={() => answer("cancel")} />
      ) : (
        <Actions hint={next} />
      )}
      <FallbackOffer fallback={fallback} onChoose={() => answer("fallback")} />
    </Screen>
  );
}
