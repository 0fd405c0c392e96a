import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { writeTree } from "../../graders/files/disk.ts";
import { GOLDSTAR } from "../class.ts";
import { run } from "../measure.ts";
import { type Figure, type Row, times } from "../row.ts";
import type { Spied } from "../spy.ts";

const MEGABYTE = 2 ** 20;
const SIZE = 100 * MEGABYTE;
/** As Windows saves it, so that its line ends have to be changed. */
const RECORD = "20240101,Oslo,12.5,a,b,c,d,e,f\r\n";
const STUDENTS = 4;
const SPEC = `id: large
language: sh
files: [count.sh]
command: [sh, count.sh]
rubric:
  - id: counts
    points: 2
    checks:
      - { id: lines, staff-files: data.csv, run: { args: [-l] } }
      - { id: bytes, run: { args: [-c], stdin: { from: data.csv } } }
`;

/** What a data file adds to the grader's own peak memory, over the same command with a file of one line. */
export const largeInput: Row = async ({ scratch, jobs }) => {
  const [small, large] = [await peaksWith(RECORD.length, scratch, jobs), await peaksWith(SIZE, scratch, jobs)];
  const megabytes = (bytes: number): string => `${Math.round(bytes / MEGABYTE)} MB`;
  return [...large].map(([command, peak]): Figure => {
    const without = small.get(command) ?? Number.NaN;
    return {
      work: `${command} with a data file of ${megabytes(SIZE)}: the grader's peak memory`,
      ours: megabytes(peak),
      theirs: `a file of one line: ${megabytes(without)}`,
      figure: `it adds ${times((peak - without) / SIZE)} the file's size`,
      target: "at most 1.25 times",
      holds: (peak - without) / SIZE <= 1.25,
    };
  });
};

async function peaksWith(size: number, scratch: string, jobs: number): Promise<Map<string, number>> {
  const cwd = mkdtempSync(join(scratch, "large-"));
  const program = (name: string): Buffer => Buffer.from(`# ${name}\ncat - *.csv 2>/dev/null | wc "$1"\n`);
  const students = Array.from({ length: STUDENTS }, (_, number) => `class/synthetic-${number}/count.sh`);
  writeTree(
    cwd,
    new Map([
      ["specs/large.yaml", Buffer.from(SPEC)],
      ["fixtures/large/inputs/data.csv", Buffer.alloc(size, RECORD)],
      ...["reference/large/count.sh", ...students].map((path) => [path, program(path)] as const),
    ]),
  );
  const report = join(cwd, "spied.json");
  const spy = ["--import", pathToFileURL("dist/bench/spy.js").href];
  const peaks = new Map<string, number>();
  for (const [command = "", ...rest] of [
    ["golden"],
    ["check", "class/synthetic-0"],
    ["grade", "class", "--out", "graded", "--jobs", String(jobs)],
  ]) {
    await run(process.execPath, [...spy, GOLDSTAR, command, "large", ...rest], {
      cwd,
      env: { GOLDSTAR_BENCH_REPORT: report },
    });
    peaks.set(command, (JSON.parse(readFileSync(report, "utf8")) as Spied).peakMemory);
  }
  const full = readFileSync(join(cwd, "graded/grades.csv"), "utf8").match(/,graded,2,/g)?.length;
  if (full !== STUDENTS) throw new Error(`${full ?? 0} of ${STUDENTS} got full marks in ${cwd}.`);
  return peaks;
}
