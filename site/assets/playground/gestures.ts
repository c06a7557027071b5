// What counts as a drag or a key of ours, for everything in the playground that moves.

const slopPixels = 4;

interface Drag {
  begin(): void;
  /** Takes where the pointer is, and where it was pressed, across the window. */
  move(x: number, pressedAt: number): void;
  /** Takes a press that ended without becoming a drag or a scroll. */
  tap?(x: number): void;
}

/** Follows sideways drags. The element needs "touch-action: pan-y", which leaves scrolling to the browser. */
export function onDrag(target: HTMLElement, drag: Drag): void {
  let press: { x: number; y: number; isDrag: boolean } | undefined;
  target.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    press = { x: event.clientX, y: event.clientY, isDrag: false };
    target.setPointerCapture(event.pointerId);
  });
  target.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    if (!press.isDrag) {
      // A finger that goes up or down is scrolling, though the browser has not yet said so.
      const scrolled = event.pointerType === "mouse" ? 0 : Math.abs(event.clientY - press.y);
      if (Math.abs(event.clientX - press.x) <= scrolled + slopPixels) return;
      press.isDrag = true;
      drag.begin();
    }
    drag.move(event.clientX, press.x);
  });
  target.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (press && !press.isDrag && Math.abs(clientY - press.y) <= 2 * slopPixels) drag.tap?.(clientX);
    press = undefined;
  });
  target.addEventListener("pointercancel", () => {
    press = undefined;
  });
}

/** Reports whether a key is meant for the browser, as Alt+Left is. */
export const isBrowsersKey = (event: KeyboardEvent): boolean => event.altKey || event.ctrlKey || event.metaKey;

/** Brings a scene's stage into view, with the focus, after something was loaded from far below it. */
export function turnTo(heading: HTMLElement): void {
  heading.closest("#playground")?.scrollIntoView();
  heading.focus({ preventScroll: true });
}
