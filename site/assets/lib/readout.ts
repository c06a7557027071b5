// Shows a chart's details under the pointer, or from the keyboard. render/internal/chart writes them into data-stops.

import { element, findAll, svg } from "./dom";

interface Stop {
  x: number; // from 0 to 1
  text: string;
}

function readStops(chart: SVGSVGElement): Stop[] {
  return (chart.dataset.stops ?? "").split("\n").map((line) => {
    const space = line.indexOf(" ");
    return { x: Number(line.slice(0, space)) / 1000, text: line.slice(space + 1) };
  });
}

function addReadout(chart: SVGSVGElement): void {
  const stops = readStops(chart);
  const readout = element("div", { class: "readout", role: "status" });
  const cursor = svg("line", { class: "cursor", y1: 0, y2: chart.height.baseVal.value - 18 });
  let current = stops.length - 1;

  const show = (index: number) => {
    current = Math.min(Math.max(index, 0), stops.length - 1);
    const stop = stops[current];
    if (!stop) return;
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${100 * stop.x}%`);
    chart.append(cursor);
    readout.textContent = stop.text;
    // It slides by its own width as it crosses the chart, and so never leaves it.
    readout.style.left = `${100 * stop.x}%`;
    readout.style.translate = `${-100 * stop.x}%`;
  };
  const hide = () => {
    cursor.remove();
    readout.textContent = "";
  };
  const point = (event: PointerEvent) => {
    const { left, width } = chart.getBoundingClientRect();
    const distances = stops.map((stop) => Math.abs(stop.x - (event.clientX - left) / width));
    show(distances.lastIndexOf(Math.min(...distances)));
  };

  chart.after(readout);
  chart.tabIndex = 0;
  chart.setAttribute(
    "aria-label",
    `${chart.getAttribute("aria-label")} The left and right arrow keys step through it.`,
  );
  chart.addEventListener("pointermove", point);
  chart.addEventListener("pointerdown", point);
  chart.addEventListener("pointerleave", () => document.activeElement === chart || hide());
  chart.addEventListener("focus", () => show(current));
  chart.addEventListener("blur", hide);
  chart.addEventListener("keydown", (event) => {
    const targets: Record<string, number> = {
      ArrowLeft: current - 1,
      ArrowRight: current + 1,
      Home: 0,
      End: stops.length,
    };
    const target = targets[event.key];
    if (event.key === "Escape") hide();
    if (target === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(target);
  });
}

export function enableReadouts(): void {
  for (const chart of findAll<SVGSVGElement>("svg[data-stops]")) addReadout(chart);
}
