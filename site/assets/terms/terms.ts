// Cuts text into terms exactly as internal/needs/terms does, which explains each step. A test compares the two.

import { stem } from "./stem";

const longest = 48;

const stopWords = new Set(
  `a about also am an and are as at be because been being but by can could d did do does for from
  had has have he her here his how i if in into is it its just ll m me my of on or our re s she should so some such t than that
  the their them then there these they this those to too us ve very was we were what when which who why will with would you your`.split(
    /\s+/,
  ),
);

const plainLetters: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const optionalMarks = /[\u0300-\u036f]|[\u05b0-\u05bd]|[\u064b-\u0652]|\u00ad|[\ufe00-\ufe0f]|\u20e3/g;

const ideographs = "\\u3400-\\u9fff\\u{20000}-\\u{323af}";
const unspaced = `[\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3040-\\u30ff\\uac00-\\ud7af${ideographs}]`;
const inWord = "[\\p{L}\\p{M}\\p{Nd}_]";
const run = new RegExp(`((?:(?=${unspaced})${inWord})+)|[cCfF](?:\\+\\+|#)|(?:(?!${unspaced})${inWord})+`, "gu");
const ideograph = new RegExp(`[${ideographs}]`, "u");

export const unaccented = (text: string) => text.normalize("NFKD").replace(optionalMarks, "").normalize("NFC");

export function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (const [word, withoutSpaces] of unaccented(text).matchAll(run)) {
    if (!withoutSpaces) words.push(word);
    let previous = "";
    for (const character of withoutSpaces ?? "") {
      if (previous) words.push(previous + character);
      if (ideograph.test(character)) words.push(character);
      previous = character;
    }
  }
  return words;
}

/** Returns a word in the one case and spelling that terms have, but not yet stemmed. */
export const fold = (word: string) => word.toLowerCase().replace(/[ßæœøłđıς]/g, (letter) => plainLetters[letter] ?? "");

/** Returns the word's own term and, if it is an identifier, those of its parts. */
export function termsOfWord(word: string): string[] {
  const parts = word.split(/_|(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z]{2})/).filter(Boolean);
  return (parts.length > 1 ? [parts.join(""), ...parts] : parts)
    .map(fold)
    .filter((part) => !stopWords.has(part) && [...part].length <= longest)
    .map((part) => (/^[a-z]+$/.test(part) ? stem(part) : part));
}

export const termsOf = (text: string) => wordsOf(text).flatMap(termsOfWord);
