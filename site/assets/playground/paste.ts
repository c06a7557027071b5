import type { Reaction } from "./classifier";
import { data, maxReactions } from "./scene";

const units: Record<string, number> = { "": 1, s: 1, sec: 1, m: 60, min: 60, h: 3600, d: 86400 };

const isoTime = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?/i;
const delay = /^(\d+(?:\.\d+)?|\.\d+) ?(sec|min|[smhd]|)(?![a-z\d:.-])/i;
const separators = /^[\s,;"'[\]]+/;
const bare = (text: string) => text.replace(/\uFE0F|\p{Emoji_Modifier}/gu, "");

/**
 * Reads delays, or times of which the first is the message's, each with an
 * optional emoji after it. The error's text is for the reader.
 */
export function parseTimes(text: string): Reaction[] {
  const reactions: Reaction[] = [];
  let posted: number | undefined;
  const add = (seconds: number) => reactions.push({ delay: seconds, emoji: "+1", person: reactions.length });

  for (let rest = bare(text).replace(separators, ""); rest; rest = rest.replace(separators, "")) {
    const [time, amount, last] = [isoTime.exec(rest), delay.exec(rest), reactions.at(-1)];
    const instant = time ? Date.parse(`${time[1]}T${time[2]}${time[3]?.toUpperCase() ?? "Z"}`) / 1000 : Number.NaN;
    const emoji = Object.entries(data.glyphs)
      .flatMap(([name, glyph]) => [bare(glyph), name].map((spelling) => ({ name, spelling })))
      .find(({ spelling }) => rest.startsWith(spelling) && !/^[\w.]/.test(rest.slice(spelling.length)));
    if (time && !Number.isNaN(instant)) {
      if (posted === undefined) posted = instant;
      else add(instant - posted);
      rest = rest.slice(time[0].length);
    } else if (amount && Number(amount[1]) < 1e9) {
      add(Number(amount[1]) * (units[amount[2]?.toLowerCase() ?? ""] ?? 1));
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
