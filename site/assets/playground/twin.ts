import { element, shapeChip } from "../lib/dom";
import type { Axis } from "./axis";
import type { Judge, Method, Room, Verdicts } from "./classifier";
import { crowd } from "./scene";
import { Strip } from "./strip";

// Arrivals at the room's own pace, or all within a sliver of it, early or late.
const spreads = [
  { from: 0, width: 1 },
  { from: 0.05, width: 0.04 },
  { from: 0.9, width: 0.04 },
];

/** Returns the delay by which the given share of arrivals is expected. */
function quantile(axis: Axis, expected: number[], share: number): number {
  const next = Math.max(
    expected.findIndex((value) => value >= share),
    1,
  );
  const [low, high] = [expected[next - 1] ?? 0, expected[next] ?? 1];
  return axis.delay((next - 1 + (share - low) / (high - low)) / (expected.length - 1));
}

/** Shows the same number of arrivals at other times, which the classifier gives another shape. */
export function drawTwin(
  root: HTMLElement,
  judge: Judge,
  room: Room,
  axis: Axis,
  verdicts: Verdicts,
  method: Method,
): void {
  const [original, { expected }] = [verdicts[method], verdicts.paced];
  const n = original.delays.length;
  for (const { from, width } of original.shape === "forming" ? [] : spreads) {
    const shares = Array.from({ length: n }, (_, i) => from + (width * (i + 0.5)) / n);
    const reactions = crowd(shares.map((share) => quantile(axis, expected, share)));
    const twin = judge(room, reactions, axis.probes)[method];
    if (twin.shape === original.shape) continue;
    const strip = element("div", { class: "live-strip", role: "img", "aria-label": "The twin’s arrival strip" });
    root.replaceChildren(
      element("p", {}, shapeChip(twin.shape), `: ${twin.explanation} These times are invented.`),
      strip,
    );
    new Strip(strip).draw(axis, reactions, twin, expected);
    return;
  }
  const why =
    original.shape === "forming" ? "A twin appears once the message has a shape." : "No twin was found for this count.";
  root.replaceChildren(element("p", { class: "empty" }, why));
}
