// The English Snowball stemmer (Porter2), for words of the letters a to z. A "Y" is a y that acts as a consonant.

/** Reads "ending:replacement" pairs. An ending that stands alone is dropped. */
const table = (text: string) => new Map(text.split(" ").map((pair) => [pair.split(":")[0], pair.split(":")[1] ?? ""]));

const irregular = table(
  "skis:ski skies:sky dying:die lying:lie tying:tie idly:idl gently:gentl ugly:ugli early:earli only:onli singly:singl",
);
const unchanged = /^(?:sky|news|howe|atlas|cosmos|bias|andes)$|^(inning|outing|canning|herring|earring)s?$/;
const alwaysEed = /^((?:pro|ex|suc)ceed)(?:s|ed|ing)?$/;

const derivations = table(
  "ational:ate fulness:ful iveness:ive ization:ize ousness:ous biliti:ble lessli:less tional:tion alism:al aliti:al " +
    "ation:ate entli:ent fulli:ful iviti:ive ousli:ous anci:ance abli:able alli:al ator:ate enci:ence izer:ize bli:ble " +
    "ogi:og li",
);
const qualities = table("ational:ate tional:tion alize:al icate:ic ative iciti:ic ical:ic ful ness");
const remainders = table("ement ance ence able ible ment ent ant ism ate iti ous ive ize ion al er ic");
/** Some endings go only after certain letters. */
const outOfPlace = /(?:[^cdeghkmnrt]li|[^l]ogi|[^st]ion)$/;

const vowel = /[aeiouy]/;
const shortSyllable = /(?:^[aeiouy][^aeiouy]|[^aeiouy][aeiouy][^aeiouywxY])$/;

/** Returns where a region starts: after the first consonant that follows a vowel. */
function regionAfter(word: string, from: number): number {
  const at = word.slice(from).search(/[aeiouy][^aeiouy]/);
  return at < 0 ? word.length : from + at + 2;
}

function dropPlural(word: string): string {
  if (word.endsWith("sses")) return word.slice(0, -2);
  if (/ie[ds]$/.test(word)) return word.slice(0, word.length > 4 ? -2 : -1);
  return /[aeiouy].*[^us]s$/.test(word) ? word.slice(0, -1) : word;
}

function dropTense(word: string, region: number): string {
  const ending = /(?:eedly|ingly|edly|ing|eed|ed)$/.exec(word);
  if (!ending) return word;
  const rest = word.slice(0, ending.index);
  if (ending[0].startsWith("ee")) return rest.length >= region ? `${rest}ee` : word;
  if (!vowel.test(rest)) return word;
  if (/([bdfgmnprt])\1$/.test(rest)) return rest.slice(0, -1);
  return /(?:at|bl|iz)$/.test(rest) || (rest.length <= region && shortSyllable.test(rest)) ? `${rest}e` : rest;
}

/** Replaces the first of the endings that the word has, if it lies in its region. */
function replaceEnding(word: string, endings: typeof irregular, region: (ending: string) => number): string {
  for (const [ending = "", replacement] of endings) {
    if (!word.endsWith(ending)) continue;
    const rest = word.slice(0, -ending.length);
    const barred = ["li", "ogi", "ion"].includes(ending) && outOfPlace.test(word);
    return barred || rest.length < region(ending) ? word : rest + replacement;
  }
  return word;
}

export function stem(plain: string): string {
  if (plain.length <= 2) return plain;
  const fixed = unchanged.exec(plain) ?? alwaysEed.exec(plain);
  if (fixed || irregular.has(plain)) return irregular.get(plain) ?? fixed?.[1] ?? plain;

  let word = plain.replace(/^y/, "Y").replace(/([aeiouy])y/g, "$1Y");
  const first = /^(?:gener|commun|arsen)/.exec(word)?.[0].length ?? regionAfter(word, 0);
  const second = regionAfter(word, first);
  word = dropTense(dropPlural(word), first).replace(/(.[^aeiouy])[yY]$/, "$1i");
  word = replaceEnding(word, derivations, () => first);
  word = replaceEnding(word, qualities, (ending) => (ending === "ative" ? second : first));
  word = replaceEnding(word, remainders, () => second);
  const rest = word.slice(0, -1);
  const silentE = word.endsWith("e") && (rest.length >= second || (rest.length >= first && !shortSyllable.test(rest)));
  if (silentE || (word.endsWith("ll") && rest.length >= second)) word = rest;
  return word.toLowerCase();
}
