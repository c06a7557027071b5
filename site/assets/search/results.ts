// Draws what a query finds, under the box of any page or on the search page.

import { element } from "../lib/dom";
import { rank } from "./rank";
import type { Room, Store, Thread } from "./store";

const count = (n: number, noun: string) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

function sourceOf([room, , , url]: Thread, rooms: Room[]): string {
  return url.startsWith("/") ? (rooms[room]?.base ?? "") + url : url;
}

function linkTo(thread: Thread, rooms: Room[], text: string): HTMLElement {
  const [, , , , page] = thread;
  const href = page || sourceOf(thread, rooms);
  return href ? element("a", { href }, text) : element("span", {}, text);
}

function drawHit(thread: Thread, rooms: Room[]): HTMLElement {
  const [room, number, title, , , state, , , original] = thread;
  const holder = original ?? thread;
  const [holderRoom, holderNumber, holderTitle, , , holderState, votes, takesVotes] = holder;
  const place = [rooms.length > 1 ? rooms[room]?.title : "", number].join(" ").trim();
  const facts = element("p", { class: "meta" });
  if (state) facts.append(element("strong", {}, state));
  if (original) {
    const name = [holderRoom === room ? "" : rooms[holderRoom]?.title, holderNumber, holderTitle].join(" ").trim();
    facts.append(" ", linkTo(original, rooms, name), holderState && ` (${holderState})`);
  }
  const source = sourceOf(holder, rooms);
  const where = rooms[holderRoom]?.github ? "on GitHub" : "at its source";
  const rest = [
    votes > 0 || takesVotes ? count(votes, "vote") : "",
    source && element("a", { href: source }, `${takesVotes ? "Vote" : "Read"} ${where}`),
  ];
  for (const fact of rest.filter(Boolean)) facts.append(facts.hasChildNodes() ? " · " : "", fact);
  return element("li", {}, element("span", { class: "place" }, place), " ", linkTo(thread, rooms, title), facts);
}

/** The query leaves the browser only if the reader follows this link. */
function offerIssue(query: string, rooms: Room[], likeliest: Room | undefined): HTMLElement[] {
  const repositories = rooms.filter(({ github, base }) => github && base);
  const first = repositories.find((room) => room === likeliest) ?? repositories[0];
  if (!first) return [];
  const address = (base: string) => `${base}/issues/new?${new URLSearchParams({ title: query.trim().slice(0, 250) })}`;
  const link = element("a", { href: address(first.base) }, "Open a new issue with this title");
  const offer = element("p", { class: "new-issue" }, "Not there? ", link);
  if (repositories.length > 1) {
    const menu = element("select", { "aria-label": "Repository for the new issue" });
    menu.append(...repositories.map(({ title, base }) => new Option(title, base, false, base === first.base)));
    menu.addEventListener("change", () => link.setAttribute("href", address(menu.value)));
    offer.append(" in ", menu);
  }
  return [offer];
}

export interface Results {
  summary: string;
  parts: HTMLElement[];
  /** How many more threads have some of the query. */
  more: number;
}

/** It gives up, before loading any title, once isWanted says that the reader has typed on. */
export async function findResults(store: Store, query: string, limit: number, isWanted: () => boolean) {
  const all = await rank(store, query);
  if (!isWanted()) return undefined;
  const { rooms } = store.head;
  const hits = all.slice(0, limit);
  const threads = await Promise.all(hits.map((hit) => store.thread(hit.thread)));
  const list = hits.length
    ? [element("ol", { class: "hits" }, ...threads.map((thread) => drawHit(thread, rooms)))]
    : [];
  const offer = offerIssue(query, rooms, rooms[threads[0]?.[0] ?? 0]);
  const more = all.length - hits.length;
  if (hits.some((hit) => hit.close)) {
    const summary = more ? `The best ${hits.length} of ${count(all.length, "thread")} with some of these words.` : "";
    return { summary: summary || `${count(all.length, "thread")} found.`, parts: [...list, ...offer], more };
  }
  const summary = hits.length ? "No thread matches closely. These have some of the words." : "No thread matches.";
  return { summary, parts: [...offer, ...list], more } satisfies Results;
}

export type Finder = (query: string, limit: number, isWanted: () => boolean) => Promise<Results | undefined>;
