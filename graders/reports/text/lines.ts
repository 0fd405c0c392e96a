import { diffArrays } from "diff";
import type { Verdict } from "../../model/result.ts";
import type { Row, Tone } from "../explain.ts";
import { counted, cut, escaped, visibleLines } from "./visible.ts";

const CONTEXT = 3;
const MOST_EDITS = 60;

/** A diff of two texts. Past a bound on the work, it shows one text and then the other. */
export function diffRows(texts: NonNullable<Verdict["texts"]>): Row[] {
  const [expected = [], actual = []] = [texts.expected, texts.actual].map((text) => (text ? visibleLines(text) : []));
  // Most checks ignore blanks at the end of a line. Where one counts, the first difference shows it.
  const comparator = (a: string, b: string): boolean => a === b || a.trimEnd() === b.trimEnd();
  const changes = diffArrays(expected, actual, { maxEditLength: MOST_EDITS, comparator }) ?? [
    { value: expected, removed: true, added: false },
    { value: actual, removed: false, added: true },
  ];
  return changes.flatMap(({ value, added, removed }, index): Row[] => {
    if (added || removed) return value.map((line) => rowOf(added ? "bad" : "good", added ? "+" : "−", marked(line)));
    const head = index === 0 ? 0 : CONTEXT;
    const tail = index === changes.length - 1 ? 0 : CONTEXT;
    const same = (lines: readonly string[]): Row[] => lines.map((line) => rowOf("plain", " ", line));
    const left = value.length - head - tail;
    if (left <= CONTEXT) return same(value);
    const gap = rowOf("quiet", " ", `… ${counted(left, "matching line")} …`);
    return [...same(value.slice(0, head)), gap, ...same(value.slice(value.length - tail))];
  });
}

function rowOf(tone: Tone, sign: string, line: string): Row {
  return [[tone, `${sign} ${cut(line, 400)}`]];
}

function marked(line: string): string {
  return cut(line, 400).replace(/[^\S ]/g, escaped);
}
