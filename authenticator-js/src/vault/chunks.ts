import { toUtf8 } from "../encoding/bytes";

/** Splits `items` in order. An item whose JSON alone is over `maxBytes` gets a chunk of its own. */
export function chunksOf<T>(items: readonly T[], maxBytes: number, maxItems = Number.POSITIVE_INFINITY): T[][] {
  const chunks: T[][] = [];
  let size = 0;
  for (const item of items) {
    const { length } = toUtf8(JSON.stringify(item));
    const last = chunks.at(-1);
    const fits = last && last.length < maxItems && size + length <= maxBytes;
    if (fits) last.push(item);
    else chunks.push([item]);
    size = fits ? size + length : length;
  }
  return chunks;
}
