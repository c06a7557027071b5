// What is on stage: a room and the reactions to one message in it.

import { embedded } from "../lib/dom";
import type { Method, Reaction, Room } from "./classifier";

export interface SiteMessage {
  id: string;
  title: string;
  roomName: string;
  shape: string;
  href: string;
  room: Room;
  reactions: Reaction[] | null;
}

/** As render/playground.go writes it. */
interface Data {
  /** The one that gave the messages their shapes. */
  method: Method;
  simulated: Room;
  fresh: Room;
  messages: SiteMessage[];
  glyphs: Record<string, string>;
  steps: Record<string, string>;
}

export const data = embedded<Data>("data");

export const maxReactions = 1000;

export interface Scene {
  /** The simulated room, a new room for pasted times or a link that has expired, or one of the site's messages. */
  source: "simulated" | "pasted" | "gone" | SiteMessage;
  reactions: Reaction[];
}

export function roomOf({ source }: Scene): Room {
  if (source === "simulated") return data.simulated;
  return typeof source === "string" ? data.fresh : source.room;
}

/** The method whose verdict leads. The recipes and the simulated room are made for the paced one. */
export const methodOf = ({ source }: Scene): Method => (typeof source === "string" ? "paced" : data.method);

export function glyphOf(emoji: string): string {
  return (Object.hasOwn(data.glyphs, emoji) && data.glyphs[emoji]) || "◆";
}

export function lastDelay({ reactions }: Scene): number {
  return Math.max(0, ...reactions.map((r) => r.delay));
}

export function withReaction(scene: Scene, emoji: string, delay: number): Scene {
  if (scene.reactions.length >= maxReactions) return scene;
  const person = 1 + Math.max(-1, ...scene.reactions.map((r) => r.person));
  return { ...scene, reactions: [...scene.reactions, { delay: Math.round(delay * 100) / 100, emoji, person }] };
}

/** Gives each delay to a new person. */
export function crowd(delays: number[], emoji: string[] = ["+1"]): Reaction[] {
  return delays.map((delay, person) => ({ delay, person, emoji: emoji[person % emoji.length] ?? "+1" }));
}

export const presets: Record<string, Reaction[]> = {
  cascade: crowd([1.2, 1.5, 1.8, 2, 2.3, 2.7], ["+1", "+1", "hooray"]),
  trickle: crowd([2, 5.5, 9, 14, 24, 41], ["+1", "heart", "+1"]),
  "stall-burst": crowd([28, 28.4, 28.9, 29.2, 29.8, 30.3]),
  split: crowd([2.5, 5, 9.5, 15, 23, 38], ["+1", "-1"]),
  mixed: crowd([24, 31, 38, 45, 52, 58], ["+1", "eyes"]),
};

export function encodeScene({ source, reactions }: Scene): Record<string, string> {
  const list = reactions.map((r) => `${r.delay}*${r.person}*${r.emoji}`).join(" ");
  if (typeof source === "string") return { room: source === "simulated" ? "" : "new", message: "", r: list };
  return { room: "", message: source.id, r: reactions === source.reactions ? "" : list || "none" };
}

/** Reads a shared link. What cannot be read is skipped. */
export function decodeScene(state: URLSearchParams): Scene {
  const message = data.messages.find((m) => m.id === state.get("message"));
  const source = message ?? (state.has("message") ? "gone" : state.has("room") ? "pasted" : "simulated");
  const encoded = state.get("r");
  if (encoded === null) return { source, reactions: message?.reactions ?? [] };
  const reactions = [...encoded.matchAll(/(-?\d{1,9}(?:\.\d+)?)\*(\d{1,9})\*(\S+)/g)].map((match) => ({
    delay: Number(match[1]),
    person: Number(match[2]),
    emoji: match[3] ?? "",
  }));
  return { source, reactions: reactions.slice(0, maxReactions) };
}
