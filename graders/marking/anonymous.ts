// Takes names and ids out of text, however they are spelt: "Ana López", "lopez_ana", "AnaLopezHw1" or "alopez".

import { idsOf } from "../store/directory.ts";
import type { Student } from "../submissions/student.ts";

export const HIDDEN = "[hidden]";

/** Each keeps the lines of a text where they are. */
export interface Mask {
  text(text: string): string;
  /** For what staff wrote, where a line such as "Names: too short" is no signature. */
  comment(text: string): string;
  path(path: string): string;
}

export const NO_MASK: Mask = { text: (text) => text, comment: (text) => text, path: (path) => path };

/** What to look for. Names match across spaces and punctuation, and ids only as they are written. */
interface Terms {
  readonly names: ReadonlySet<string>;
  readonly ids: ReadonlySet<string>;
  /** The first word of each. */
  readonly starts: ReadonlySet<string>;
}

const WORD = /\p{Lu}?[\p{Ll}\p{M}]+|\p{Lu}[\p{Lu}\p{M}]*(?!\p{Ll})|[\p{Lo}\p{Lm}\p{M}]+|\d+/gu;
const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})*\.(?:edu|com|org|net|[a-z]{2})\b(?![.(]\w)/gi;
/** A signature gives a name away even where no roster has it. It is a tag, or a labelled line near the top. */
const AUTHOR_TAG = /(@ ?author\b:?|__author__ *=)[ \t]*[^\s*][^\n*]*/gi;
const LABELLED =
  /^([ \t]*(?:[#*/;%"'-]+[ \t]*)?)((?:written|created|made) by\b:?|\p{L}[\p{L}\d ()'&#/-]{0,40}:)[ \t]*[^\s*][^*]*/iu;
const ABOUT_A_PERSON = /\b(?:authors?|partners?|names?|student|login|net ?id|by)\b/i;
const ABOUT_CODE =
  /\b(?:file|class|function|method|module|program|project|course|assignment|param|for|if|else|case)\b/i;
/** How letters are typed on an English keyboard, where taking off an accent does not give that. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
const HEADER_LINES = 30;
const MOST_WORDS = 8;

export function wordsIn(text: string): string[] {
  return (text.match(WORD) ?? []).map(folded);
}

/**
 * Makes the mask for each student's work. `ordinary` holds the words that the class's code is full of: hiding `max`
 * from Max's code alone would spoil it, and tell whose it is. Such a word is hidden only in a full name or a path.
 */
export function masksFor(
  everyone: readonly Student[],
  ordinary: ReadonlySet<string>,
): (own: readonly Student[]) => Mask {
  const ofClass = termsOf(
    everyone.flatMap(fullNames),
    everyone.flatMap(idsOf).filter((id) => id.length >= 5 && /[\d@]/.test(id) && !/^\d{1,6}$/.test(id)),
  );
  return (own) => {
    // With no roster, an id such as "lopez_ana" is all that is known of a name.
    const parts = own
      .flatMap(({ id, name }) => name?.split(/[\s,-]+/) ?? id.replace(/@.*/, "").match(/\p{L}{3,}/gu) ?? [])
      .filter((part) => part.replace(".", "").length > 1);
    const ids = own.flatMap((student) => [...idsOf(student), ...idsOf(student).map((id) => id.replace(/@.*/, ""))]);
    const groups = own.flatMap(({ group }) => group ?? []);
    const masking = (isTelling: (term: string) => boolean, isOrdinary: (word: string) => boolean) => {
      const terms = termsOf(
        [...own.flatMap(fullNames), ...parts.filter(isTelling)],
        [...ids, ...groups].filter(isTelling),
      );
      const inside = [...parts, ...ids].filter(isTelling).map(folded).filter(isLongWord);
      const holdsName = (word: string): boolean => inside.some((part) => word.includes(part)) && !isOrdinary(word);
      return (text: string): string => masked(text, [terms, ofClass], holdsName);
    };
    const inCode = masking(
      (term) => !ordinary.has(folded(term)) && term.length > 1 && !/^\d{1,3}$/.test(term),
      (word) => ordinary.has(word),
    );
    return {
      text: (text) => inCode(withoutSignatures(text.replace(EMAIL, HIDDEN))),
      comment: (text) => inCode(text.replace(EMAIL, HIDDEN)),
      path: masking(
        () => true,
        () => false,
      ),
    };
  };
}

/** Every string in some plain data. */
export function maskedData<T>(data: T, mask: Mask): T {
  if (mask === NO_MASK) return data;
  return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "string" ? mask.text(value) : value));
}

function withoutSignatures(text: string): string {
  const unsigned = (line: string): string =>
    line.replace(LABELLED, (whole, start: string, label: string) => {
      // Outside a comment, only a capital tells a heading from code. A plain "name:" describes a parameter.
      const isHeading = /^\p{Lu}/u.test(label) || (/[#*/;%-]/.test(start) && !/^names?:/.test(label));
      return isHeading && ABOUT_A_PERSON.test(label) && !ABOUT_CODE.test(label) ? `${start}${label} ${HIDDEN}` : whole;
    });
  const lines = text.replace(AUTHOR_TAG, `$1 ${HIDDEN}`).split("\n");
  return lines.map((line, index) => (index < HEADER_LINES ? unsigned(line) : line)).join("\n");
}

function masked(text: string, terms: readonly Terms[], holdsName: (word: string) => boolean): string {
  const words = [...text.matchAll(WORD)].map(({ 0: raw, index }) => ({
    word: folded(raw),
    start: index,
    end: index + raw.length,
  }));
  let result = "";
  let done = 0;
  for (const [index, { word, start, end }] of words.entries()) {
    if (start < done) continue;
    let stop = holdsName(word) ? end : undefined;
    if (terms.some(({ starts }) => starts.has(word))) {
      let [joined, last] = ["", start];
      for (const next of words.slice(index, index + MOST_WORDS)) {
        if (next.start - last > 2 || text.slice(last, next.start).includes("\n")) break;
        [joined, last] = [joined + next.word, next.end];
        const written = folded(text.slice(start, last));
        if (terms.some(({ names, ids }) => names.has(joined) || ids.has(written))) stop = last;
      }
    }
    if (stop !== undefined) [result, done] = [result + text.slice(done, start) + HIDDEN, stop];
  }
  return result + text.slice(done);
}

function termsOf(names: readonly string[], ids: readonly string[]): Terms {
  const joined = names.map((name) => wordsIn(name).join(""));
  const firsts = [...names, ...ids, ...ids.map(folded)].flatMap((term) => wordsIn(term).slice(0, 1));
  return { names: new Set(joined), ids: new Set(ids.map(folded)), starts: new Set([...firsts, ...joined]) };
}

/** A name of two words or more, in either order, and without its middle. */
function fullNames({ name = "" }: Student): string[] {
  const [family = "", given] = name.split(",");
  const parts = (given === undefined ? family : `${given} ${family}`).trim().split(/\s+/);
  const [first, last] = [parts[0], parts.at(-1)];
  return parts.length < 2 ? [] : [name, parts.join(" "), `${first} ${last}`, `${last} ${first}`];
}

/** Long enough to be looked for inside other words. Scripts with no spaces have short names. */
function isLongWord(word: string): boolean {
  return /^\p{L}{5,}$|^\p{Lo}{2,}$/u.test(word);
}

function folded(text: string): string {
  if (/^\w*$/.test(text)) return text.toLowerCase();
  const unaccented = text.normalize("NFD").replace(/\p{M}/gu, "").normalize().toLowerCase();
  return unaccented.replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter);
}
