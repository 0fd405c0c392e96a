import { type DateWords, dateWords, wordsIn } from "./date-words.ts";
import { isoTime } from "./time.ts";

export type DateOrder = "day-first" | "month-first";

/** `time` is ISO 8601, with an offset only if the text has one. */
export type WrittenTime = { readonly time: string } | { readonly problem: "ambiguous" | "no-clock" | "unreadable" };

type Day = readonly [year: number, month: number, day: number];

const ZONE = /(?<=\d|[ap]\.?m\.?) ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)$/i;
const CLOCK =
  /T?(?<!\d)(\d\d?)(?::| ?h ?)(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?!\d)|(?<=\d{4}\D{1,8} |\d{4},? )(\d\d?)\.(\d\d)$/;
const NUMERIC = /^\D*(\d\d?)[/-](\d\d?)[/-]\d{4}\b/;

/**
 * Reads a date and time as people and LMSs write them, in many languages. A word that it does not know, such as the
 * name of a zone, makes the text unreadable: nothing is guessed. `dayEnds` is the time that a bare date stands for.
 */
export function readTime(written: string, order?: DateOrder, dayEnds?: string): WrittenTime {
  const text = written.replace(/\s+/g, " ").trim();
  const plain = isoTime(text);
  if (plain !== undefined) return { time: plain };
  const inEnglish = readWith(dateWords("english"), text, order, dayEnds);
  return inEnglish ?? readWith(dateWords("all"), text, order, dayEnds) ?? { problem: "unreadable" };
}

/** The order that some date among these shows, by a day above 12. */
export function orderOf(texts: readonly string[]): DateOrder | undefined {
  const dates = texts.map((text) => NUMERIC.exec(text));
  const [dayFirst, monthFirst] = [1, 2].map((part) => dates.some((date) => Number(date?.[part]) > 12));
  return dayFirst === monthFirst ? undefined : dayFirst ? "day-first" : "month-first";
}

/** Undefined where the text has a word that is not among these. */
function readWith(known: DateWords, text: string, order?: DateOrder, dayEnds?: string): WrittenTime | undefined {
  const zone = CLOCK.test(text) ? ZONE.exec(text) : null;
  const local = text.slice(0, zone?.index);
  const clock = CLOCK.exec(local);
  const [before, after] = clock
    ? [local.slice(0, clock.index), local.slice(clock.index + clock[0].length)]
    : [local, ""];
  const words = wordsIn(`${before} ${after}`);
  const isKnown = (word: string): boolean =>
    [known.months, known.weekdays, known.halves, known.fillers].some((names) => names.has(word));
  if (!words.every(isKnown)) return undefined;
  const day = dayOf(`${before} ${after}`, words, known, order);
  if (typeof day === "string") return { problem: day };
  // A marker of the afternoon stands right beside the clock. Elsewhere the same letters may be another word.
  const beside = [wordsIn(after.split(/\d/)[0] ?? "")[0], wordsIn(before.split(/\d/).at(-1) ?? "").at(-1)];
  const half = beside.map((word) => known.halves.get(word ?? "")).find((hours) => hours !== undefined);
  const clockTime = clock ? clockOf(clock, half) + (zone?.[1]?.replace(/^[a-z]+$/i, "Z") ?? "") : dayEnds;
  if (clockTime === undefined) return { problem: "no-clock" };
  const time = isoTime(`${day.map(twoDigits).join("-")}T${clockTime}`);
  return time === undefined ? { problem: "unreadable" } : { time };
}

function dayOf(date: string, words: string[], known: DateWords, order?: DateOrder): Day | "ambiguous" | "unreadable" {
  const numbers = (date.match(/\d+/g) ?? []).map(Number);
  // Another calendar's years, such as the Thai 2569, are out of this range.
  const yearAt = numbers.findIndex((number) => number >= 1970 && number < 2200);
  const [year] = numbers.splice(yearAt, 1);
  const [a, b, extra] = numbers;
  if (yearAt < 0 || year === undefined || a === undefined || extra !== undefined) return "unreadable";
  if (b === undefined) {
    const month = monthIn(words, known);
    return month === undefined ? "unreadable" : [year, month, a];
  }
  if (yearAt === 0) return [year, a, b];
  // Wherever dates are written with dots, the day comes first.
  if (/\d\. ?\d/.test(date) || order === "day-first" || a === b || (order === undefined && a > 12)) return [year, b, a];
  return order === "month-first" || b > 12 ? [year, a, b] : "ambiguous";
}

/** "mar" is both March and a Tuesday, and "listopad" both October and November. The weekday's language settles it. */
function monthIn(words: readonly string[], { months, weekdays }: DateWords): number | undefined {
  const named = words.filter((word) => months.has(word));
  const [name = "", other] = named.length > 1 && weekdays.has(named[0] ?? "") ? named.slice(1) : named;
  const meanings = other === undefined ? (months.get(name) ?? []) : [];
  const spoken = meanings.filter(({ locale }) => words.some((word) => weekdays.get(word)?.includes(locale)));
  const [month, rival] = new Set((spoken.length > 0 ? spoken : meanings).map((meaning) => meaning.month));
  return rival === undefined ? month : undefined;
}

function clockOf(clock: RegExpExecArray, half: 0 | 12 | undefined): string {
  const [hours, minutes, seconds] = [Number(clock[1] ?? clock[4]), clock[2] ?? clock[5], clock[3] ?? "00"];
  return `${twoDigits(half !== undefined && hours <= 12 ? (hours % 12) + half : hours)}:${minutes}:${seconds}`;
}

function twoDigits(number: number): string {
  return String(number).padStart(2, "0");
}
