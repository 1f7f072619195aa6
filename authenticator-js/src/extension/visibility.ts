const LEAST_PIXELS = 8;
const LEAST_OPACITY = 0.1;

/** Whether the user could see `element`, if need be after scrolling. A frame that holds it must be visible too. */
export function isVisible(element: Element): boolean {
  const view = element.ownerDocument.defaultView;
  if (!view || !element.checkVisibility({ visibilityProperty: true })) return false;
  const box = element.getBoundingClientRect();
  const { scrollWidth } = element.ownerDocument.documentElement;
  // A right-to-left page scrolls to the left of its origin.
  const leftEdge =
    view.getComputedStyle(element.ownerDocument.body).direction === "rtl" ? view.innerWidth - scrollWidth : 0;
  if (box.right + view.scrollX <= leftEdge || box.left + view.scrollX >= leftEdge + scrollWidth) return false;

  let opacity = 1;
  let scrolled = view.scrollY;
  for (let node: Element | null = element; node; node = parentOf(node)) {
    const style = view.getComputedStyle(node);
    opacity *= Number(style.opacity);
    if (node !== element.ownerDocument.scrollingElement) scrolled += node.scrollTop;
    const isPage = node === element.ownerDocument.body || node === element.ownerDocument.documentElement;
    const clips = node === element || (!isPage && style.overflow !== "visible" && style.display !== "contents");
    const { width, height } = node.getBoundingClientRect();
    if (clips && Math.min(width, height) < LEAST_PIXELS) return false;
    if (
      /^rect\((?:[01]px,? ?){4}\)$/.test(style.clip) ||
      /^(?:inset\((?:50|100)%|circle\(0(?:px|%))/.test(style.clipPath)
    )
      return false;
  }
  return opacity >= LEAST_OPACITY && box.bottom + scrolled > 0 && (!view.frameElement || isVisible(view.frameElement));
}

function parentOf(node: Element): Element | null {
  return node.parentElement ?? (node.getRootNode() as Partial<ShadowRoot>).host ?? null;
}
