import { find, findAll } from "../lib/dom";
import { isBrowsersKey } from "./gestures";

const holdMilliseconds = 500;
const slopPixels = 8;

/** Opens the emoji picker from its button, or when the message is held still. */
export function enablePicker(message: HTMLElement): void {
  const [picker, opener] = [find("#picker"), find("#open-picker")];
  const buttons = findAll("button", picker);
  let hold: { timer: number; x: number; y: number } | undefined;

  function setOpen(open: boolean): void {
    if (open === !picker.hidden) return;
    const hadFocus = picker.contains(document.activeElement);
    picker.hidden = !open;
    opener.ariaExpanded = String(open);
    if (open || hadFocus) (open ? buttons[0] : opener)?.focus({ preventScroll: true });
  }

  function release(): void {
    clearTimeout(hold?.timer);
    hold = undefined;
  }

  addEventListener("pointerdown", ({ target, button, isPrimary, clientX, clientY }) => {
    release();
    if (!(target instanceof Element) || picker.contains(target) || opener.contains(target)) return;
    setOpen(false);
    if (isPrimary && button === 0 && message.contains(target) && !target.closest("button, a")) {
      hold = { timer: setTimeout(() => setOpen(true), holdMilliseconds), x: clientX, y: clientY };
    }
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (hold && Math.hypot(clientX - hold.x, clientY - hold.y) > slopPixels) release();
  });
  for (const ending of ["pointerup", "pointercancel", "scroll", "wheel"]) {
    addEventListener(ending, release, { passive: true, capture: true });
  }
  // A phone would answer the same hold with its own menu.
  message.addEventListener("contextmenu", (event) => hold && event.preventDefault());
  opener.addEventListener("click", () => setOpen(Boolean(picker.hidden)));
  picker.addEventListener("click", () => setOpen(false));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") setOpen(false);
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -6, ArrowDown: 6 }[event.key];
    if (step && !isBrowsersKey(event) && event.target instanceof HTMLElement && picker.contains(event.target)) {
      event.preventDefault();
      buttons.at((buttons.indexOf(event.target) + step) % buttons.length)?.focus();
    }
  });
}
