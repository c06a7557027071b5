// The index, as render/search.go writes it, in parts that load when a query needs them.

import { loadValue } from "../lib/load";

export interface Room {
  title: string;
  /** What its threads' addresses start with. */
  base: string;
  github: boolean;
}

export interface Head {
  /** What the names of the parts start with. */
  prefix: string;
  threads: number;
  threadsPerPart: number;
  firstTerms: string[];
  rooms: Room[];
}

export type Thread = [
  room: number,
  number: string,
  title: string,
  url: string,
  page: string,
  state: string,
  votes: number,
  takesVotes: 0 | 1,
  original?: Thread,
];

const mostWeight = 63;
const digitAt = (text: string, i: number) => (text[i] === "!" ? 92 : text.charCodeAt(i)) - 63;

/** Returns each thread's weight, from 0 to 1. internal/needs/index/postings.go describes the text. */
export function readPostings(text: string): Map<number, number> {
  const weights = new Map<number, number>();
  for (let i = 0, thread = 0, scale = 1; i < text.length; i++) {
    const digit = digitAt(text, i);
    thread += (digit % 32) * scale;
    scale = digit < 32 ? 1 : scale * 32;
    if (digit < 32) weights.set(thread, digitAt(text, ++i) / mostWeight);
  }
  return weights;
}

export class Store {
  private readonly parts = new Map<string, Promise<unknown>>();

  constructor(readonly head: Head) {}

  /** Returns the terms and postings of the part that would hold a term, and with onwards those that may start with it. */
  async around(term: string, onwards: boolean): Promise<Map<string, string>> {
    const { firstTerms } = this.head;
    const next = firstTerms.filter((first) => first <= term).length;
    const wanted = next > 0 ? [next - 1] : [];
    if (onwards && firstTerms[next]?.startsWith(term)) wanted.push(next);
    const fields = (await Promise.all(wanted.map((n) => this.part<string>(`terms-${n}`)))).join(" ").split(" ");
    return new Map(fields.flatMap((field, i) => (i % 2 ? [[fields[i - 1] ?? "", field]] : [])));
  }

  async thread(n: number): Promise<Thread> {
    const { threadsPerPart } = this.head;
    const part = await this.part<Thread[]>(`threads-${Math.floor(n / threadsPerPart)}`);
    return part[n % threadsPerPart] as Thread;
  }

  private part<T>(name: string): Promise<T> {
    if (!this.parts.has(name)) {
      const loading = loadValue(`${this.head.prefix}${name}.js`);
      this.parts.set(name, loading);
      loading.catch(() => this.parts.delete(name));
    }
    return this.parts.get(name) as Promise<T>;
  }
}
