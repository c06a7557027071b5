import type { Reaction } from "./classifier";
import { data, maxReactions } from "./scene";

const units: Record<string, number> = { "": 1, s: 1, m: 60, h: 3600, d: 86400 };

const isoTime = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?/i;
const amountOfTime = /(\d+(?:\.\d+)?|\.\d+)(?: ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ou)?r?s?|d(?:ays?)?))?/gi;
const delay = new RegExp(`^${amountOfTime.source}(?:(?<=[a-z])${amountOfTime.source}){0,3}(?![a-z\\d:.-])`, "i");
const epochTime = /^(\d{10})(\.\d+|\d{3})?(?![\w:.-])/;
const separators = /^[\s,;"'[\]]+/;
const bare = (text: string) => text.replace(/\uFE0F|\p{Emoji_Modifier}/gu, "");

/** Reads "90", "5 mins" or "1h30m". */
function secondsIn(text: string): number {
  const parts = [...text.matchAll(amountOfTime)];
  return parts.reduce(
    (sum, [, amount, unit]) => sum + Number(amount) * (units[unit?.[0]?.toLowerCase() ?? ""] ?? 1),
    0,
  );
}

/** Reads the time that text starts with, in seconds since 1970. */
function leadingTime(text: string): { instant: number; length: number } | undefined {
  const [iso, epoch] = [isoTime.exec(text), epochTime.exec(text)];
  if (epoch) return { instant: Number(`${epoch[1]}.${epoch[2]?.replace(".", "") ?? 0}`), length: epoch[0].length };
  const instant = iso ? Date.parse(`${iso[1]}T${iso[2]}${iso[3]?.toUpperCase() ?? "Z"}`) / 1000 : Number.NaN;
  return iso && !Number.isNaN(instant) ? { instant, length: iso[0].length } : undefined;
}

/**
 * Reads delays, or times of which the first is the message's, each with an
 * optional emoji after it. The error's text is for the reader.
 */
export function parseTimes(text: string): Reaction[] {
  const grouped = /(?<![\d,])\d{1,3},\d{3}(?=\s|$)/.exec(text);
  if (grouped) throw new Error(`“${grouped[0]}” could be one delay or two. Drop the comma, or put a space after it.`);
  const reactions: Reaction[] = [];
  let posted: number | undefined;
  const add = (seconds: number) => reactions.push({ delay: seconds, emoji: "+1", person: reactions.length });

  for (let rest = bare(text).replace(separators, ""); rest; rest = rest.replace(separators, "")) {
    const [time, amount, last] = [leadingTime(rest), delay.exec(rest), reactions.at(-1)];
    const emoji = Object.entries(data.glyphs)
      .flatMap(([name, glyph]) => [bare(glyph), name].map((spelling) => ({ name, spelling })))
      .find(({ spelling }) => rest.startsWith(spelling) && !/^[\w.]/.test(rest.slice(spelling.length)));
    if (time) {
      if (posted === undefined) posted = time.instant;
      else if (time.instant < posted) throw new Error("A time is earlier than the first, which must be the message’s.");
      else add(time.instant - posted);
      rest = rest.slice(time.length);
    } else if (amount && secondsIn(amount[0]) < 1e9) {
      add(secondsIn(amount[0]));
      rest = rest.slice(amount[0].length);
    } else if (emoji && last) {
      last.emoji = emoji.name;
      rest = rest.slice(emoji.spelling.length);
    } else {
      const word = rest.split(/[\s,;]/)[0]?.slice(0, 30);
      throw new Error(`“${word}” is not a delay or a time. Write one like 90, 5m or 2026-01-31T09:30:00Z.`);
    }
    if (reactions.length > maxReactions) throw new Error(`The playground takes up to ${maxReactions} times.`);
  }
  if (reactions.length === 0) throw new Error("Give at least one delay, or the message’s time and a reaction’s.");
  return reactions;
}
