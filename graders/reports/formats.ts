import { statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { writeAtomically } from "../files/disk.ts";
import { codeOf, GraderError, messageOf, UsageError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import type { RenderContext, ReportContext } from "./context.ts";
import { forStudent } from "./redact.ts";
import { wantsColour } from "./text/colour.ts";

/** `shown` is what the student may see. Only a format whose host keeps staff's rows private may look at `whole`. */
type Format = (shown: Result, context: RenderContext, whole: Result) => string;

const FORMATS = {
  terminal: async () => (await import("./terminal.ts")).renderTerminal,
  json: async () => (await import("./json.ts")).renderJson,
  github: async () => (await import("./ci/github.ts")).reportToGithub,
  junit: async () => (await import("./ci/junit.ts")).renderJunit,
  gradescope: async () => (await import("./ci/gradescope.ts")).renderGradescope,
  classroom50: async () => (await import("./ci/classroom50.ts")).renderClassroom50,
  markdown: async () => (await import("./ci/markdown.ts")).renderMarkdown,
} satisfies Record<string, () => Promise<Format>>;

export type FormatName = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as readonly FormatName[];

export interface Destination {
  readonly name: FormatName;
  /** Stdout when absent. */
  readonly file?: string;
}

/** Writes a result in each of the `--format` values. It leaves out what a student may not see of hidden checks. */
export async function writeReports(result: Result, formats: readonly string[], context: ReportContext): Promise<void> {
  const shown = forStudent(result, context.reveal);
  const failures: string[] = [];
  for (const { name, file } of parseFormats(formats)) {
    const render: Format = await FORMATS[name]();
    const colour = file === undefined && wantsColour(process.stdout);
    const text = render(shown, { ...context, colour, env: process.env }, result);
    try {
      if (file === undefined) process.stdout.write(text);
      else writeReport(file, text);
    } catch (error) {
      failures.push(`Could not write the ${name} report to ${file}: ${messageOf(error)}`);
    }
  }
  if (failures.length > 0) throw new GraderError(failures.join("\n"));
}

/** Each value is `name` or `name=FILE`. When none of them takes stdout, the terminal format does. */
export function parseFormats(formats: readonly string[]): Destination[] {
  const destinations = formats.map(parseFormat);
  const [printed, second] = destinations.filter(({ file }) => file === undefined);
  if (printed !== undefined && second !== undefined) {
    throw new UsageError(
      `--format ${printed.name} and --format ${second.name} would both print to stdout. ` +
        `Send one to a file: --format ${second.name}=FILE`,
    );
  }
  const files = destinations.flatMap(({ file }) => (file === undefined ? [] : [resolve(file)]));
  const twice = files.find((file, index) => files.indexOf(file) !== index);
  if (twice !== undefined)
    throw new UsageError(`Two formats would both be written to ${twice}. Give each its own file.`);
  return printed === undefined ? [...destinations, { name: "terminal" }] : destinations;
}

function parseFormat(value: string): Destination {
  const [given = "", ...rest] = value.split("=");
  const name = FORMAT_NAMES.find((known) => known === given);
  if (name === undefined) {
    throw new UsageError(`Unknown format "${given}". The formats are ${FORMAT_NAMES.join(", ")}.`);
  }
  if (rest.length === 0) return { name };
  const file = rest.join("=");
  if (file === "") throw new UsageError(`--format ${value} names no file. Write --format ${name}=FILE.`);
  const problem = problemWith(file);
  if (problem !== undefined) throw new UsageError(`--format ${value} ${problem}. Give the name of a file.`);
  return { name, file };
}

function problemWith(file: string): string | undefined {
  try {
    return /[/\\]$/.test(file) || statSync(file).isDirectory() ? "names a folder" : undefined;
  } catch (error) {
    return codeOf(error) === "ENOENT" ? undefined : `cannot be written (${messageOf(error)})`;
  }
}

/** A device or a pipe, such as /dev/stderr, must be written to and not replaced. */
function writeReport(file: string, text: string): void {
  const special = file.startsWith("/dev/") || statSync(file, { throwIfNoEntry: false })?.isFile() === false;
  if (special) writeFileSync(file, text);
  else writeAtomically(file, text);
}
