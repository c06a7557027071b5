// What is on stage in the second scene: the people who came to one thread, and the day on which it is judged.

import { embedded } from "../../lib/dom";
import type { LifeRules, Person } from "../classifier";

export interface SiteThread {
  id: string;
  title: string;
  roomName: string;
  href: string;
  opened: string;
  asOf: string;
  days: number;
  people: Person[];
  /** Votes from duplicates, which its people leave out. */
  joined: number;
}

/** As render/playground_years.go writes it. */
export const data = embedded<{ defaults: LifeRules; rules: LifeRules; threads: SiteThread[] }>("years-data");

export const maxPeople = 600;
const simulatedDays = 730;

export const acts: Record<string, { glyph: string; did: string }> = {
  "+1": { glyph: "👍", did: "voted" },
  "-1": { glyph: "👎", did: "opposed it" },
  metoo: { glyph: "💬", did: "voted, and took no side" },
  heart: { glyph: "❤️", did: "cheered it" },
  reply: { glyph: "👀", did: "reacted to a reply" },
};

export interface Scene {
  /** An invented thread, the same for a link that has expired, or one of the site's. */
  source: "simulated" | "gone" | SiteThread;
  people: Person[];
  today: number;
}

export const threadOf = ({ source }: Pick<Scene, "source">) => (typeof source === "string" ? undefined : source);

/** The length of the axis. */
export const daysOf = (scene: Pick<Scene, "source">) => threadOf(scene)?.days ?? simulatedDays;

export const rulesOf = (scene: Scene) => (threadOf(scene) ? data.rules : data.defaults);

/** Spreads people evenly from one day to another, with the acts in turn. */
function spread(count: number, from: number, to: number, ...doing: string[]): Person[] {
  return Array.from({ length: count }, (_, i) => ({
    day: Math.round(from + ((to - from) * i) / (count - 1)),
    act: doing[i % doing.length] ?? "+1",
  }));
}

const steady = spread(20, 20, 700);

/** Each has twenty people, so that only their times and sides differ. */
export const presets: Record<string, Person[]> = {
  steady,
  faded: [...spread(10, 0, 2), ...spread(10, 12, 200)],
  surge: [...spread(8, 30, 620), ...spread(12, 690, 715)],
  contested: spread(20, 20, 700, "+1", "-1", "+1", "+1", "-1"),
  rejected: [...spread(2, 1, 20), ...spread(18, 50, 700, "-1")],
};

export function simulated(people: Person[]): Scene {
  return { source: "simulated", people, today: simulatedDays };
}

const usualPeople = (scene: Pick<Scene, "source">) => threadOf(scene)?.people ?? steady;

export function encodeScene(scene: Scene): Record<string, string> {
  const people = scene.people.map(({ day, act, known }) => `${day}*${act}${known ? "*known" : ""}`).join(" ");
  return {
    thread: threadOf(scene)?.id ?? "",
    people: scene.people === usualPeople(scene) ? "" : people || "none",
    today: scene.today === daysOf(scene) ? "" : String(scene.today),
  };
}

/** Reads a shared link. What cannot be read is skipped. */
export function decodeScene(view: URLSearchParams): Scene {
  const source =
    data.threads.find(({ id }) => id === view.get("thread")) ?? (view.has("thread") ? "gone" : "simulated");
  const days = daysOf({ source });
  const people = [...(view.get("people") ?? "").matchAll(/(\d{1,6})\*([^\s*]+)(\*known)?/g)]
    .map(([, day, act = "", known]) => ({ day: Math.min(Number(day), days), act, known: Boolean(known) }))
    .filter(({ act }) => Object.hasOwn(acts, act));
  const today = Number.parseInt(view.get("today") ?? "", 10);
  return {
    source,
    people: view.has("people") ? people.slice(0, maxPeople) : usualPeople({ source }),
    today: today >= 0 ? Math.min(today, days) : days,
  };
}
