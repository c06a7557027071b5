import { element, shapeChip, svg } from "../lib/dom";
import { type Axis, series } from "./axis";
import type { Verdict } from "./classifier";
import { data } from "./scene";

const plotTop = 18;
const plotHeight = 100;

function curves(axis: Axis, verdict: Verdict): SVGElement {
  const n = verdict.delays.length;
  const steps = verdict.delays.flatMap((delay, i): [number, number][] => [
    [axis.x(delay), i / n],
    [axis.x(delay), (i + 1) / n],
  ]);
  const expected = verdict.expected.map((share, i): [number, number] => [i / (verdict.expected.length - 1), share]);
  const label = "Share of arrivals: observed (solid), expected (dashed)";
  return svg(
    "svg",
    { class: "plot", width: "100%", height: plotTop + plotHeight + 18, role: "img", "aria-label": label },
    svg("text", { class: "tick start", y: plotTop - 6 }, label),
    ...axis.draw(plotTop + plotHeight),
    series("curve expected", plotTop, plotHeight, expected),
    series(`curve ${verdict.shape}`, plotTop, plotHeight, [[0, 0], ...steps, [1, n ? 1 : 0]]),
  );
}

function checks(verdict: Verdict): HTMLElement {
  const heads = ["Test", "Measured", "Answer"].map((text) => element("th", { scope: "col" }, text));
  const rows = verdict.checks.map(({ question, value, rule, yes }) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, question),
      element("td", {}, value, element("span", { class: "meta" }, `yes if ${rule}`)),
      element("td", {}, yes ? element("strong", {}, "yes") : "no"),
    ),
  );
  return element(
    "table",
    { class: "checks" },
    element("thead", {}, element("tr", {}, ...heads)),
    element("tbody", {}, ...rows),
  );
}

export function drawVerdict(root: HTMLElement, axis: Axis, verdict: Verdict): void {
  const step = data.steps[verdict.shape];
  root.replaceChildren(
    element("p", { class: "verdict", "data-shape": verdict.shape }, shapeChip(verdict.shape)),
    element("p", { class: "reason" }, verdict.explanation),
    step ? element("p", { class: "step" }, step) : "",
    curves(axis, verdict),
    checks(verdict),
    ...verdict.caveats.map((caveat) => element("p", { class: "caveat" }, caveat)),
  );
}
