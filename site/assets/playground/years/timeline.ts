import { svg } from "../../lib/dom";
import { percent, series } from "../axis";
import type { Life } from "../classifier";
import { type Editor, Handles } from "../handles";
import { nameDay, nameTick } from "./calendar";
import { acts, daysOf, type Scene } from "./scene";

const top = 20;
const plotHeight = 140;
const floor = 270;
/** In pixels, on each side of a surge, so that one of a single day shows. The picture has a wider margin. */
const bandPadding = 9;

type Point = [number, number];

/** A thread's life line and momentum, above the people who make them. */
export class Timeline {
  private readonly picture = svg("svg", { width: "100%", height: floor + 18, "aria-hidden": "true" });
  private readonly handles: Handles;

  constructor(root: HTMLElement, editor: Editor, addAt: (x: number) => void) {
    root.append(this.picture);
    this.handles = new Handles(root, { base: floor - 34, count: 6, step: 14 }, editor);
    this.picture.addEventListener("click", (event) => addAt(this.handles.placeOf(event)));
  }

  /** The life has a momentum for each of the probes. */
  draw(scene: Scene, life: Life, probes: number[]): void {
    const days = daysOf(scene);
    const now = scene.today / days;
    const width = Math.max(this.picture.clientWidth, 200);
    this.picture.replaceChildren(
      svg("rect", {
        class: "people-lane",
        y: top + plotHeight + 4,
        width: "100%",
        height: floor - top - plotHeight - 4,
      }),
      ...bands(life, days, width),
      ...lines(scene, life, probes, width),
      ...axis(scene, width),
      svg("line", { class: "today", x1: percent(now), x2: percent(now), y1: top - 4, y2: top + 4 }),
      // It leaves the plot clear, where the people of today make a step that it would cover.
      svg("line", { class: "today", x1: percent(now), x2: percent(now), y1: top + plotHeight + 4, y2: floor }),
      svg("text", { class: `note ${now < 0.5 ? "start" : "end"}`, x: percent(now), y: top - 8 }, "today"),
    );
    this.handles.draw(
      scene.people.map(({ day, act }, i) => ({
        x: day / days,
        glyph: acts[act]?.glyph ?? "◆",
        faint: day > scene.today,
        label: `Person ${i + 1}, who ${acts[act]?.did}`,
        value: day,
        most: days,
        text: nameDay(scene, day),
      })),
    );
  }
}

/** Shades each surge, and names the latest. */
function bands({ surges }: Life, days: number, width: number): SVGElement[] {
  const spans = surges.map(({ began, last }) => ({
    from: began / days - bandPadding / width,
    to: last / days + bandPadding / width,
  }));
  const parts: SVGElement[] = spans.map(({ from, to }) =>
    svg("rect", { class: "band surges", x: percent(from), width: percent(to - from), y: top, height: floor - top }),
  );
  const latest = spans.at(-1);
  if (!latest) return parts;
  const [side, x, dx] = latest.from > 0.3 ? ["end", latest.from, -4] : ["start", Math.min(latest.to, 0.8), 4];
  return [...parts, svg("text", { class: `note ${side}`, x: percent(x), dx, y: top + 12 }, "surge")];
}

/** The scale counts people after today too, so that it holds still while today moves. */
function lines(scene: Scene, life: Life, probes: number[], width: number): SVGElement[] {
  const days = daysOf(scene);
  const against = scene.people.filter(({ act }) => act === "-1").length;
  const span = Math.max(scene.people.filter(({ act }) => act !== "reply").length, 8);
  const point = (day: number, people: number): Point => [day / days, (against + people) / span];
  const padding = (days * bandPadding) / width;
  const side = (times: number[], sign: number): Point[] => {
    // A step at the very end has no width, so the shape runs on a little.
    const end = Math.max(scene.today, ...times.slice(-1).map((day) => day + padding));
    return [
      point(times[0] ?? scene.today, 0),
      ...times.flatMap((day, i) => [point(day, sign * i), point(day, sign * (i + 1))]),
      point(end, sign * times.length),
      point(end, 0),
    ];
  };
  const zero = top + plotHeight * (1 - against / span);
  const momenta = probes.map((day, i) => point(day, life.momenta[i] ?? 0));
  return [
    svg("line", { class: "axis", x1: 0, x2: "100%", y1: zero, y2: zero }),
    series("for", top, plotHeight, side(life.for, 1)),
    series("opposed", top, plotHeight, side(life.against, -1)),
    series("curve momentum", top, plotHeight, momenta),
    svg("line", { class: "scale", x1: 0, x2: "100%", y1: top, y2: top }),
    svg("text", { class: "tick start", y: top + 12 }, span - against > 1 ? `${span - against} people` : ""),
  ];
}

function axis(scene: Scene, width: number): SVGElement[] {
  const labels = (width < 400 ? [0, 1 / 2, 1] : [0, 1 / 3, 2 / 3, 1]).map((x) => {
    const side = x === 0 ? "start" : x === 1 ? "end" : "";
    return svg("text", { class: `tick ${side}`, x: percent(x), y: floor + 15 }, nameTick(scene, x));
  });
  return [svg("line", { class: "axis", x1: 0, x2: "100%", y1: floor, y2: floor }), ...labels];
}
