import { validate } from "#validate-spec";
import { counted } from "../model/wording.ts";
import { correctionsOf } from "./corrections.ts";
import { DUPLICATE_KEY, type ReadYaml, readYaml, type YamlProblem } from "./yaml-reader.ts";

/** Slips that tend to be on many lines at once, so that correcting one line would not mend the spec. */
const REPEATED_SLIPS = [
  [/^ *\t(?=\s*(?:[\w-]+:|- ))|^\t(?=\s*\S)/gm, "YAML is indented with spaces. Replace the tabs."],
  [/^ *(?:-|(?:- )?[\w-]+:)?[\u00a0\u2007\u202f\u3000]/gm, "this is a no-break space. Replace it with a plain one."],
  [/^`(?=``)/gm, "this line is a Markdown fence, and no part of the spec. Remove it."],
] as const;
/** Each correction that is tried reads the whole spec again. */
const MOST_CHARACTERS_READ = 1_000_000;

/**
 * One slip of the keyboard can make YAML misread all that follows, and complain of a dozen lines that are right. This
 * tries the common slips' corrections on the lines where the trouble starts, and reports the one that ends it.
 * `start` is the offset of the first complaint. Empty where no slip is found, and the complaints are the best there is.
 */
export function slipsIn(text: string, read: ReadYaml, start: number): YamlProblem[] {
  if (read.problems[0]?.certain) return [...read.problems];
  const lines = text.split("\n");
  const at = text.slice(0, start).split("\n").length - 1;
  const slip = repeatedSlip(text, at) ?? bestCorrection(lines, at, read);
  if (slip !== undefined) return [slip];
  // After a mistake in its syntax nothing that YAML says is reliable, but a repeated key leaves the rest as it was.
  return read.problems.some(({ message }) => message !== DUPLICATE_KEY)
    ? read.problems.slice(0, 1)
    : [...read.problems];
}

/** Only one near the trouble counts, since a probe may rightly hold a tab. */
function repeatedSlip(text: string, troubledLine: number): YamlProblem | undefined {
  for (const [pattern, message] of REPEATED_SLIPS) {
    const offsets = [...text.matchAll(pattern)].map(({ 0: found, index }) => index + found.length - 1);
    const first = offsets.findIndex(
      (offset) => Math.abs(text.slice(0, offset).split("\n").length - 1 - troubledLine) <= 2,
    );
    const others = offsets.length - first - 1;
    const more = others > 0 ? ` The same goes for ${counted(others, "later line")}.` : "";
    if (first >= 0) return { offset: offsets[first] ?? 0, message: message + more };
  }
  return undefined;
}

function bestCorrection(lines: readonly string[], at: number, read: ReadYaml): YamlProblem | undefined {
  const written = [...lines.keys()].filter((index) => !/^\s*(?:#|$)/.test(lines[index] ?? ""));
  const middle = written.findLastIndex((index) => index <= at);
  const around = (offsets: readonly number[]): number[] => offsets.flatMap((step) => written[middle + step] ?? []);
  const near = around([-4, -3, -2, -1, 0, 1, 2]).map((index) => lines[index] ?? "");
  const size = lines.reduce((sum, line) => sum + line.length + 1, 0);
  // A list whose first item has lost its dash is read as a mapping, and goes wrong only at its second item.
  const depthAt = (index = 0): number => (lines[index] ?? "").search(/\S/);
  const opener = written.findLastIndex((index, i) => i < middle && depthAt(index) <= depthAt(written[middle]));
  const candidates = [...new Set(around([0, -1, 1, -2, 2, opener + 1 - middle, -3]))]
    .flatMap((index) => correctionsOf(lines[index] ?? "", near).map((correction) => ({ index, ...correction })))
    .slice(0, MOST_CHARACTERS_READ / size);
  const before = read.problems.length > 0 ? 0 : valueCount(read);
  const best = candidates.find(({ index, line }) => isMended(before, readYaml(lines.with(index, line).join("\n"))));
  if (best === undefined) return undefined;
  const offset = lines.slice(0, best.index).reduce((sum, line) => sum + line.length + 1, 0);
  return { offset: offset + depthAt(best.index), message: best.message };
}

/** A correction that makes a key part of the text above it leaves fewer values: it hides a mistake, and mends nothing. */
function isMended(valuesBefore: number, corrected: ReadYaml): boolean {
  return corrected.problems.length === 0 && valueCount(corrected) >= valuesBefore && validate(corrected.data);
}

function valueCount({ places }: ReadYaml): number {
  return [...places.values()].filter(({ typed }) => typed).length;
}
