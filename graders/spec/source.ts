import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { isInside } from "../files/disk.ts";
import { decodeSaved } from "../files/encoding.ts";
import { withLineFeeds } from "../files/text.ts";
import { UsageError } from "../model/errors.ts";
import { listOf } from "../submissions/paths.ts";
import { slipsIn } from "./typing-slips.ts";
import { type Path, type ReadYaml, readYaml, type YamlProblem } from "./yaml-reader.ts";

export type { Path } from "./yaml-reader.ts";

/** A spec file: its data, where each value was written, and the problems found so far. */
export class SpecSource {
  readonly data: unknown;
  readonly #file: string;
  readonly #text: string;
  readonly #read: ReadYaml;
  /** By cause. A cause that shows in several places is told once. */
  readonly #problems = new Map<string, YamlProblem[]>();

  constructor(path: string) {
    this.#file = isInside(path, process.cwd()) ? relative(process.cwd(), path) : path;
    const saved = decodeSaved(readFileSync(path));
    if (saved === undefined) throw new UsageError(`${this.#file} is not a text file. Save it as plain text.`);
    this.#text = withLineFeeds(saved.text).replaceAll("\r", "\n");
    this.#read = readYaml(this.#text);
    this.data = this.#read.data;
    const [first] = this.#read.problems;
    if (first !== undefined) this.#throwSlips(first.offset);
  }

  /** Points at the value, or at the nearest one around it that was written. `cause` is the message less its place. */
  report(
    path: Path,
    message: string,
    { at = "value", cause = message }: { at?: "key" | "value"; cause?: string } = {},
  ): void {
    const place = this.#read.places.get(path.join("\0"));
    if (place === undefined && path.length > 0) this.report(path.slice(0, -1), message, { at, cause });
    else this.#add({ offset: place?.[at] ?? 0, message }, cause);
  }

  typedAt(path: Path): string | undefined {
    return this.#read.places.get(path.join("\0"))?.typed;
  }

  /** Where all that was reported so far comes of one slip, such as a line's indentation, throws that in its place. */
  throwSlipBehindProblems(): void {
    const offsets = [...this.#problems.values()].flat().map(({ offset }) => offset);
    // A missing key is reported where its mapping starts, which can be far above the line that lost it.
    for (const start of [...new Set(offsets)].sort((a, b) => a - b).slice(0, 2)) this.#throwSlips(start);
  }

  throwProblems(): void {
    if (this.#problems.size === 0) return;
    const byOffset = (a: YamlProblem, b: YamlProblem): number => a.offset - b.offset;
    const told = [...this.#problems.values()].map((all) => this.#told(all.sort(byOffset)));
    throw new UsageError(
      told
        .sort(byOffset)
        .map(({ message }) => message)
        .join("\n"),
    );
  }

  #throwSlips(start: number): void {
    const slips = slipsIn(this.#text, this.#read, start);
    if (slips.length === 0) return;
    this.#problems.clear();
    for (const slip of slips) this.#add(slip, slip.message);
    this.throwProblems();
  }

  #add(problem: YamlProblem, cause: string): void {
    const known = this.#problems.get(cause) ?? [];
    if (known.at(-1)?.offset !== problem.offset) known.push(problem);
    this.#problems.set(cause, known);
  }

  #told(all: readonly YamlProblem[]): YamlProblem {
    const { offset = 0, message = "" } = all[0] ?? {};
    const lineOf = (at: number): number => this.#text.slice(0, at).split("\n").length;
    const column = offset - this.#text.slice(0, offset).lastIndexOf("\n");
    const [line, ...others] = new Set([...new Set(all.map((problem) => problem.offset))].map(lineOf));
    const also =
      others.length > 0
        ? ` The same holds at line${others.length > 1 ? "s" : ""} ${listOf(others.map(String), 12)}.`
        : "";
    return { offset, message: `${this.#file}:${line}:${column}  ${message}${also}` };
  }
}
