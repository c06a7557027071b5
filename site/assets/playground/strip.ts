import { svg } from "../lib/dom";
import { type Axis, duration, percent, series } from "./axis";
import type { Reaction, Verdict } from "./classifier";
import { type Editor, Handles } from "./handles";
import { glyphOf } from "./scene";

const top = 16;
const floor = 124;

/** Outlines the slope of the expected curve, smoothed over the steps between bins. */
function usualPace(expected: number[]): [number, number][] {
  const last = expected.length - 1;
  const slopes = expected.map((_, i) => {
    const [from, to] = [Math.max(i - 7, 0), Math.min(i + 7, last)];
    return ((expected[to] ?? 0) - (expected[from] ?? 0)) / (to - from);
  });
  const peak = Math.max(...slopes, 1e-9);
  return [[0, 0], ...slopes.map((slope, i): [number, number] => [i / last, slope / peak]), [1, 0]];
}

function backdrop(axis: Axis, verdict: Verdict, expected: number[]): SVGElement[] {
  const parts = [series("usual", top, floor - top, usualPace(expected)), ...axis.draw(floor)];
  if (verdict.burstFound) {
    const [from, to] = [Math.max(axis.x(verdict.burstStart) - 0.012, 0), Math.min(axis.x(verdict.burstEnd) + 0.012, 1)];
    const band = { x: percent(from), width: percent(to - from), y: top, height: floor - top };
    parts.push(
      svg("rect", { class: `band ${verdict.timingShape}`, ...band }),
      svg("text", { class: "note", x: percent((from + to) / 2), y: top - 4 }, "burst"),
    );
  }
  return parts;
}

/** An arrival strip. With an editor, its reactions can be moved by pointer and keyboard. */
export class Strip {
  private readonly picture = svg("svg", { width: "100%", height: floor + 18, "aria-hidden": "true" });
  private readonly handles: Handles;

  constructor(root: HTMLElement, editor?: Editor) {
    root.append(this.picture);
    this.handles = new Handles(root, { base: floor - 34, count: 6, step: 14 }, editor);
  }

  /** Takes the share of the room's arrivals that is expected by each probe. */
  draw(axis: Axis, reactions: Reaction[], verdict: Verdict, expected: number[]): void {
    this.picture.replaceChildren(...backdrop(axis, verdict, expected));
    this.handles.draw(
      reactions.map(({ delay, emoji }, i) => ({
        x: axis.x(delay),
        glyph: glyphOf(emoji).startsWith(":") ? "◆" : glyphOf(emoji),
        faint: delay > axis.window,
        label: `Reaction ${i + 1}, ${glyphOf(emoji)}`,
        value: delay,
        most: axis.window,
        text: `after ${duration(delay)}`,
      })),
    );
  }
}
