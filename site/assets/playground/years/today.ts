// The slider that moves today.

import { find } from "../../lib/dom";
import { isBrowsersKey, onDrag } from "../gestures";

/** How far the middle of the thumb stays from each end, in pixels. */
const inset = 8;

/** The browser's slider jumps to a finger that only came to scroll, so it gets the keys, and its track gets the pointer. */
export function enableToday(begin: () => void, setToday: (day: number) => void): void {
  const slider = find<HTMLInputElement>("#today");
  const moveTo = (x: number) => {
    const { left, width } = slider.getBoundingClientRect();
    slider.valueAsNumber = Math.round(((x - left - inset) / (width - 2 * inset)) * Number(slider.max));
    slider.focus({ preventScroll: true });
    setToday(slider.valueAsNumber);
  };
  const tap = (x: number) => {
    begin();
    moveTo(x);
  };
  const track = find("#today-track");
  onDrag(track, { begin, move: moveTo, tap });
  track.addEventListener("mousedown", (event) => event.preventDefault()); // which would take the focus, and select text

  let key: { event: KeyboardEvent; before: number } | undefined;
  slider.addEventListener("keydown", (event) => {
    key = { event, before: slider.valueAsNumber };
  });
  for (const type of ["keyup", "blur"]) slider.addEventListener(type, () => (key = undefined));
  slider.addEventListener("input", () => {
    if (key && isBrowsersKey(key.event)) {
      slider.valueAsNumber = key.before;
      return;
    }
    if (!key?.event.repeat) begin();
    setToday(slider.valueAsNumber);
  });
}
