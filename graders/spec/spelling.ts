import { distance } from "fastest-levenshtein";

/** The known word that `typed` was probably meant to be. */
export function nearest(typed: string, known: Iterable<string>): string | undefined {
  const plain = (word: string): string => word.toLowerCase().replace(/[-_ ]/g, "");
  const [best] = [...known]
    .map((word) => ({ word, edits: distance(plain(typed), plain(word)) }))
    .filter(({ word, edits }) => edits <= (Math.min(word.length, typed.length) < 4 ? 1 : 2) && edits < word.length)
    .sort((a, b) => a.edits - b.edits);
  return best?.word;
}

/** A sentence to append, or nothing. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  const word = nearest(typed, known);
  return word === undefined ? "" : ` Did you mean "${word}"?`;
}
