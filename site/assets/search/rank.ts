// Ranks threads as internal/needs/index/search.go does. Only the browser completes a word that is still being typed.

import { termsOfWord, wordsOf } from "../terms/terms";
import { readPostings, type Store } from "./store";

const mostAsked = 32;
const closeShare = 0.6;
const completionWeight = 0.6;

export interface Hit {
  thread: number;
  score: number;
  /** It has most of the query, and not just a word or two. */
  close: boolean;
}

interface Asked {
  term: string;
  weight: number;
  unfinished?: boolean;
}

function parse(query: string): Asked[] {
  const number = /^#?(\d+)$/.exec(query.trim())?.[1];
  if (number) {
    return [
      { term: `#${number}`, weight: 1 },
      { term: number, weight: 0.5 },
    ];
  }
  const asked = new Map<string, Asked>();
  const words = wordsOf(query);
  for (const [n, word] of words.entries()) {
    // One Latin letter starts too many words to guess from, and would only load titles that the next key discards.
    const unfinished = n === words.length - 1 && /[\p{L}\p{M}]$/u.test(query) && !/^[a-z]$/i.test(word);
    const own = termsOfWord(word);
    for (const [i, term] of own.entries()) {
      if (asked.size < mostAsked && !asked.has(term))
        asked.set(term, { term, weight: i ? 1 / (own.length - 1) : 1, unfinished });
    }
  }
  return [...asked.values()];
}

/** Returns the threads that have a term, and how many count towards its rarity. */
async function look(store: Store, { term, unfinished = false }: Asked): Promise<[Map<number, number>, number]> {
  const nearby = await store.around(term, unfinished);
  const having = readPostings(nearby.get(term) ?? "");
  const exact = having.size;
  for (const [other, postings] of unfinished ? nearby : []) {
    // Half a word can be longer than the stem of the whole: "compilat" is on its way to "compil".
    const isPassed = exact === 0 && other.length >= Math.max(4, term.length - 4) && term.startsWith(other);
    if (!isPassed && (other === term || !other.startsWith(term))) continue;
    for (const [thread, weight] of readPostings(postings))
      having.set(thread, Math.max(having.get(thread) ?? 0, weight * completionWeight));
  }
  // A rare word that merely starts a common one must not make the common one count as rare.
  return [having, having.size > 10 * exact ? having.size : exact];
}

/** Returns every thread that has some of the query, the best first. */
export async function rank(store: Store, query: string): Promise<Hit[]> {
  const looked = await Promise.all(parse(query).map(async (asked) => [asked, ...(await look(store, asked))] as const));
  const sums = new Map<number, { score: number; share: number }>();
  let whole = 0;
  for (const [asked, having, uses] of looked) {
    const weight = asked.weight * Math.log(1 + store.head.threads / Math.max(uses, 1));
    whole += weight;
    for (const [thread, own] of having) {
      const sum = sums.get(thread) ?? { score: 0, share: 0 };
      sum.score += weight * own;
      sum.share += weight;
      sums.set(thread, sum);
    }
  }
  return [...sums]
    .map(([thread, { score, share }]) => ({ thread, score, close: share >= closeShare * whole }))
    .sort((a, b) => b.score - a.score || a.thread - b.thread);
}
