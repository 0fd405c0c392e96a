import { diffArrays } from "diff";
import type { Verdict } from "../../model/result.ts";
import { counted } from "../../model/wording.ts";
import { excerpt, type Row, shortened, type Tone } from "./rows.ts";
import { escaped, linesOf } from "./visible.ts";

type DiffLine = readonly [tone: Tone, text: string];

const CONTEXT = 3;
const MOST_EDITS = 60;

/** A diff of two texts. Past a bound on the work, it shows one text and then the other. */
export function diffRows(texts: NonNullable<Verdict["texts"]>, most: number, maxEditLength = MOST_EDITS): Row[] {
  const [expected = [], actual = []] = [texts.expected, texts.actual].map((text) => (text ? linesOf(text) : []));
  // Most checks ignore blanks at the end of a line. Where one counts, the first difference shows it.
  const comparator = (a: string, b: string): boolean => a === b || a.trimEnd() === b.trimEnd();
  const changes = diffArrays(expected, actual, { maxEditLength, comparator }) ?? [
    { value: expected, removed: true, added: false },
    { value: actual, removed: false, added: true },
  ];
  const lines = changes.flatMap(({ value, added, removed }, index): DiffLine[] => {
    const all = value.map((text): DiffLine => [added ? "bad" : removed ? "good" : "plain", text]);
    const head = index === 0 ? 0 : CONTEXT;
    const tail = index === changes.length - 1 ? 0 : CONTEXT;
    const left = all.length - head - tail;
    if (added || removed || left <= CONTEXT) return all;
    return [...all.slice(0, head), ["quiet", `… ${counted(left, "matching line")} …`], ...all.slice(head + left)];
  });
  return excerpt(lines, most, rowOf);
}

function rowOf([tone, text]: DiffLine): Row {
  if (tone !== "good" && tone !== "bad") return [[tone, `  ${shortened(text)}`]];
  return [[tone, `${tone === "good" ? "−" : "+"} ${shortened(text).replace(/[^\S ]/g, escaped)}`]];
}
