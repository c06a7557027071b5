// Who the reader is to the collector, which variants they get, and the one place that sends anything.

import { identify } from "./finding";

/** As package widget writes it. Times are milliseconds. */
export interface Variant {
  name: string;
  channel: "word" | "picker" | "micro";
  weight: number;
  delay: number;
  prompt?: string;
  stay?: number;
  every?: number;
  hint?: boolean;
}

export interface Settings {
  collector: string;
  variants: Variant[];
}

/** A visit spans pages and tabs, and is over once a page loads after half an hour away. */
interface Visit {
  id: string;
  asked?: boolean;
  offeredPicker?: boolean;
  read: string[];
}

interface Memory {
  id: string;
  seenAt: number;
  hinted?: boolean;
  visit: Visit;
}

const VISIT_GAP = 30 * 60_000;

function randomId(): string {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Spreads texts evenly from 0 up to 100: FNV-1a, with a last mix so that similar texts are unrelated. */
function percentile(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32) * 100;
}

export class Reader {
  private latest: Memory = { id: randomId(), seenAt: 0, visit: { id: "", read: [] } };

  private constructor(
    private readonly settings: Settings,
    private readonly published?: string,
  ) {}

  /** Returns nothing if the browser keeps no storage: each page would then ask again. */
  static recall(settings: Settings, published?: string): Reader | undefined {
    const reader = new Reader(settings, published);
    const kept = reader.remember((memory) => {
      if (Date.now() - memory.seenAt > VISIT_GAP) memory.visit = { id: randomId(), read: [] };
    });
    if (!kept) return undefined;
    for (const type of ["pointerdown", "keydown", "visibilitychange"]) {
      document.addEventListener(type, () => reader.remember(() => {}));
    }
    return reader;
  }

  /** Sites that share a host do not share an id. */
  private get key(): string {
    return `reactions-feedback ${this.settings.collector}`;
  }

  /** Is read afresh each time, since another tab may have changed it. */
  get memory(): Memory {
    try {
      const stored = JSON.parse(localStorage.getItem(this.key) ?? "") as Memory;
      if (/^[0-9a-f]{32}$/.test(stored.id) && Array.isArray(stored.visit.read)) this.latest = stored;
    } catch {
      // There is nothing stored, or nothing of ours.
    }
    return this.latest;
  }

  /** Changes the memory, and reports whether the browser kept it. */
  remember(change: (memory: Memory) => void): boolean {
    const memory = this.memory;
    change(memory);
    memory.seenAt = Date.now();
    try {
      localStorage.setItem(this.key, JSON.stringify(memory));
      return true;
    } catch {
      return false;
    }
  }

  /** Returns at most one variant of each channel, and the same ones every time. */
  variants(): Variant[] {
    const taken = new Map<string, number>();
    return this.settings.variants.filter(({ channel, weight }) => {
      const from = taken.get(channel) ?? 0;
      taken.set(channel, from + weight);
      const draw = percentile(this.memory.id + channel);
      return draw >= from && draw < from + weight;
    });
  }

  /** Resolves to whether the collector stored it. It never rejects, and outlives the page. */
  async send(variant: Variant, step: string, about: { finding?: HTMLElement; text?: string } = {}): Promise<boolean> {
    const { id, visit } = this.memory;
    const subject = about.finding ? { ...identify(about.finding), published: this.published } : { text: about.text };
    const signal = { reader: id, visit: visit.id, channel: variant.channel, variant: variant.name, step, ...subject };
    try {
      const reply = await fetch(`${this.settings.collector}/signals`, {
        method: "POST",
        body: JSON.stringify(signal),
        credentials: "omit",
        keepalive: true,
        // Under the page's own policy, some browsers would hide the origin too.
        referrerPolicy: "strict-origin",
        signal: AbortSignal.timeout(10_000),
      });
      return reply.ok;
    } catch {
      return false;
    }
  }
}
