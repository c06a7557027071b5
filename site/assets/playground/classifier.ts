// The bridge to the Go classifier. Nothing here decides a finding.

import { startModule } from "./module";

export interface Room {
  window: number;
  resolution: number;
  observed: number;
  thresholds: number[];
  counts: number[];
  beyond: number;
}

export interface Reaction {
  delay: number;
  emoji: string;
  person: number;
}

/** As internal/web/playground/answer.go writes it. */
export interface Verdict {
  shape: string;
  timingShape: string;
  explanation: string;
  caveats: string[];
  checks: { question: string; value: string; rule: string; yes: boolean }[];
  delays: number[];
  tail: number;
  burstFound: boolean;
  burstStart: number;
  burstEnd: number;
  /** The share of arrivals expected by each probe. */
  expected: number[];
}

export type Method = "paced" | "classic";

export type Verdicts = Record<Method, Verdict>;

export type Judge = (room: Room, reactions: Reaction[], probes: number[]) => Verdicts;

export interface LifeRules {
  window: number;
  thresholds: number[];
}

export interface Person {
  day: number;
  act: string;
  /** Had reacted in the thread before, and so adds nothing to a surge. */
  known?: boolean;
}

/** As internal/web/playground/life_answer.go writes it. Times are days since the thread opened. */
export interface Life {
  for: number[];
  against: number[];
  surges: { began: number; last: number }[];
  stance: string;
  /** The momentum at each probe. */
  momenta: number[];
  readings: Record<"momentum" | "surge" | "stance", { result: string; reason: string; rule: string }>;
}

export type JudgeLife = (rules: LifeRules, people: Person[], today: number, probes: number[]) => Life;

export interface Classifier {
  judge: Judge;
  judgeLife: JudgeLife;
}

export async function loadClassifier(base64: string): Promise<Classifier> {
  const ask = await startModule(base64);
  return {
    judge: (room, reactions, probes) =>
      ask([
        ["room", room.window, room.resolution, room.observed],
        ["thresholds", ...room.thresholds],
        ["counts", ...room.counts],
        ["beyond", room.beyond],
        ["probes", ...probes],
        ...reactions.map((r) => ["react", r.delay, r.person, encodeURIComponent(r.emoji).replace("%2B", "+")]),
      ]),
    judgeLife: (rules, people, today, probes) =>
      ask([
        ["life", rules.window, today],
        ["thresholds", ...rules.thresholds],
        ["probes", ...probes],
        ...people.map(({ day, known, act }) => ["person", day, known ? 1 : 0, act]),
      ]),
  };
}
