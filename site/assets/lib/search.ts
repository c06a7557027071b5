import { fold, termsOf, unaccented } from "../terms/terms";

const plain = (text: string) => (/[^ -~]/.test(text) ? fold(unaccented(text)) : text);

function testOf(word: string): (text: string) => boolean {
  if (/^#?\d+$/.test(word)) {
    const number = new RegExp(`${word.startsWith("#") ? "" : "(?<!\\d)"}${word}(?!\\d)`);
    return (text) => number.test(text);
  }
  const terms = termsOf(word);
  // Stemming is slow, so it is kept for the texts that have the start of the stem.
  const hasTerm = (text: string, term: string) => text.includes(term.slice(0, -1)) && termsOf(text).includes(term);
  return (text) => text.includes(word) || (terms.length > 0 && terms.every((term) => hasTerm(text, term)));
}

/**
 * Returns a test for text in lower case: it must hold every word of the query, in part or in another form.
 * A word that is a number must stand whole, so that "21" finds #21 and not #2134.
 */
export function searchFor(query: string): (text: string) => boolean {
  const tests = plain(query.toLowerCase()).split(/\s+/).map(testOf);
  return (text) => {
    const folded = plain(text);
    return tests.every((test) => test(folded));
  };
}
