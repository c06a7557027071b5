import { svg } from "../lib/dom";

const knee = 10;
const probeCount = 61;

export function duration(seconds: number): string {
  const [size, unit] = seconds < 90 ? [1, "s"] : seconds < 3570 ? [60, "min"] : [3600, "h"];
  const amount = seconds / size;
  return `${Number(amount.toFixed(amount < 10 ? 1 : 0))} ${unit}`;
}

export const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

/** The time axis of the site's strips: logarithmic, but nearly linear at the start. */
export class Axis {
  /** Delays at even steps along the axis. */
  readonly probes: number[];

  constructor(readonly window: number) {
    this.probes = Array.from({ length: probeCount }, (_, i) => this.delay(i / (probeCount - 1)));
  }

  x(delay: number): number {
    return Math.min(Math.log1p(Math.max(delay, 0) / knee) / Math.log1p(this.window / knee), 1);
  }

  delay(x: number): number {
    return Math.min(knee * Math.expm1(Math.max(x, 0) * Math.log1p(this.window / knee)), this.window);
  }

  /** Draws the baseline and its labels. */
  draw(y: number): SVGElement[] {
    const ticks = [0];
    for (const delay of [5, 10, 20, 30, 60, 600, 3600, 21600, 86400]) {
      if (this.x(delay) - this.x(ticks.at(-1) ?? 0) > 0.14 && this.x(delay) < 0.85) ticks.push(delay);
    }
    const labels = [...ticks, this.window].map((delay) => {
      const side = delay === 0 ? "start" : delay === this.window ? "end" : "";
      return svg("text", { class: `tick ${side}`, x: percent(this.x(delay)), y: y + 15 }, duration(delay));
    });
    return [svg("line", { class: "axis", x1: 0, x2: "100%", y1: y, y2: y }), ...labels];
  }
}

/** Stretches a line through points from 0 to 1 over a band of a picture. */
export function series(className: string, top: number, height: number, points: [number, number][]): SVGElement {
  const d = `M${points.map(([x, y]) => `${x.toFixed(4)} ${(1 - y).toFixed(4)}`).join("L")}`;
  return svg(
    "svg",
    { y: top, height, viewBox: "0 0 1 1", preserveAspectRatio: "none" },
    svg("path", { class: className, d }),
  );
}
