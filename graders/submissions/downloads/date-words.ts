/** What a word in a written date can mean, in any language that is listed. */
export interface DateWords {
  /** From 1. A name may be that of two months, in two languages. */
  readonly months: ReadonlyMap<string, readonly { readonly month: number; readonly locale: string }[]>;
  /** The locales in which it names a day of the week. */
  readonly weekdays: ReadonlyMap<string, readonly string[]>;
  /** The hours to add to a time on the 12-hour clock. */
  readonly halves: ReadonlyMap<string, 0 | 12>;
  /** Words such as "at" and "de", which say nothing. */
  readonly fillers: ReadonlySet<string>;
}

const ENGLISH = ["en-US", "en-GB"];
const OTHERS = (
  "af ar bg ca cs cy da de de-AT el es es-MX et eu fi fr fr-CA ga gl he hi hr hu id is it ja ko lt lv ms nb nl pl " +
  "pt pt-PT ro ru sk sl sr sr-Latn sv sw tr uk vi zh zh-TW"
).split(" ");
const FILLERS = "at on of the st nd rd th er o º a à uhr uur h hs hrs".split(" ");

const known = new Map<string, DateWords>();

/** The names come from Node's own locale data. English alone is quick to gather, and is nearly always enough. */
export function dateWords(languages: "english" | "all"): DateWords {
  const words = known.get(languages) ?? gathered(languages === "all" ? [...ENGLISH, ...OTHERS] : ENGLISH);
  known.set(languages, words);
  return words;
}

/** In small letters. The dots of "p. m." are dropped, so that it is one word. */
export function wordsIn(text: string): string[] {
  // Chinese, Japanese and Korean put a character for "year", "month" or "day" after each number, and no space.
  const spaced = text.replace(/(?<=\d)[年月日년월일]/g, " ");
  const joined = spaced.toLowerCase().replace(/(?<!\p{L})(\p{L})\.\s?(\p{L})(?!\p{L})/gu, "$1$2");
  return joined.normalize("NFC").match(/[\p{L}\p{M}]+/gu) ?? [];
}

function gathered(locales: readonly string[]): DateWords {
  const months = new Map<string, { month: number; locale: string }[]>();
  const weekdays = new Map<string, string[]>();
  const halves = new Map<string, 0 | 12>([
    ["오전", 0],
    ["오후", 12],
  ]);
  const fillers = new Set(FILLERS);
  for (const locale of locales) {
    const formats: Intl.DateTimeFormatOptions[] = [
      { dateStyle: "full", timeStyle: "short", hour12: true },
      { weekday: "long", day: "numeric", month: "long", year: "numeric" },
      { weekday: "short", day: "numeric", month: "short" },
      // Some languages have one form of a month's name beside a day, and another alone.
      { month: "long" },
    ];
    for (const options of formats) {
      const format = new Intl.DateTimeFormat(locale, { ...options, calendar: "gregory", timeZone: "UTC" });
      for (let month = 1; month <= 12; month++) {
        // The first days of a year's months fall on every day of the week.
        const half = month % 2 === 0 ? 12 : 0;
        for (const { type, value } of format.formatToParts(Date.UTC(2026, month - 1, 1, 9 + half))) {
          const words = wordsIn(value);
          const name = type === "month" && !/\d/.test(value) ? words.pop() : undefined;
          if (name !== undefined) months.set(name, [...(months.get(name) ?? []), { month, locale }]);
          for (const word of words) {
            if (type === "weekday") weekdays.set(word, [...(weekdays.get(word) ?? []), locale]);
            else if (type === "dayPeriod" && words.length === 1) halves.set(word, half);
            else if (type !== "dayPeriod") fillers.add(word);
          }
        }
      }
    }
  }
  return { months, weekdays, halves, fillers };
}
