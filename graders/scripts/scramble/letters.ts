// Finds words in a game's text by their letters, in whatever order and layout they are shown.

/** Words by their sorted letters. */
export type Lexicon = ReadonlyMap<string, string>;

export interface Sighting {
  readonly word: string;
  /** The letters in the order and case shown. */
  readonly shown: string;
  readonly start: number;
  readonly end: number;
}

/** No prompt holds the letters of so long a word by chance. */
const LONG = 9;
const LONGEST = 30;

/** Whole tokens, spaced-out letters, and words that a line break was shuffled into. */
export function sightings(text: string, lexicon: Lexicon): Sighting[] {
  const whole = scan(text, /(?<!\\(?=[nr]))\p{L}+/gu, lexicon, 1);
  // A prompt with no newline can run straight into the word.
  const isEvenlySpaced = ({ start, end }: Sighting) =>
    new Set(text.slice(start, end).split(/\p{L}/u).slice(1, -1)).size === 1;
  return whole.length > 0 ? whole : scan(text, /\p{L}/gu, lexicon, LONG).filter(isEvenlySpaced);
}

export function lexiconOf(words: readonly string[]): Lexicon {
  return new Map(words.map((word) => [signature(word), word]));
}

export function signature(word: string): string {
  return [...lettersOf(word)].sort().join("");
}

export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/\P{L}/gu, "");
}

export function isRearranged({ word, shown }: Pick<Sighting, "word" | "shown">): boolean {
  return lettersOf(shown) !== lettersOf(word);
}

export function replaceWords(text: string, lexicon: Lexicon, by: (sighting: Sighting) => string): string {
  return sightings(text, lexicon).reduceRight(
    (rest, one) => rest.slice(0, one.start) + by(one) + rest.slice(one.end),
    text,
  );
}

function scan(text: string, unit: RegExp, lexicon: Lexicon, shortest: number): Sighting[] {
  const tokens = [...text.matchAll(unit)];
  const lengths = new Set([...lexicon.keys()].map((key) => key.length).filter((length) => length >= shortest));
  const found: Sighting[] = [];
  for (const [first, { index: start }] of tokens.entries()) {
    if (start < (found.at(-1)?.end ?? 0)) continue;
    let longest: Sighting | undefined;
    let shown = "";
    for (const token of tokens.slice(first, first + LONGEST)) {
      shown += token[0];
      const word = lengths.has(shown.length) ? lexicon.get(signature(shown)) : undefined;
      if (word !== undefined) longest = { word, shown, start, end: token.index + token[0].length };
    }
    if (longest !== undefined) found.push(longest);
  }
  return found;
}
