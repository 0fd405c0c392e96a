import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { Argument, Command } from "commander";
import { wholeNumber } from "../bin/options.ts";
import type { Figure, Row, Setting } from "./row.ts";
import { c } from "./rows/c.ts";
import { check, help } from "./rows/cold-start.ts";
import { collect } from "./rows/collect.ts";
import { cpp } from "./rows/cpp.ts";
import { dialogues } from "./rows/dialogues.ts";
import { javascript } from "./rows/javascript.ts";
import { largeInput } from "./rows/large-input.ts";
import { marks } from "./rows/marks.ts";
import { mistakes } from "./rows/mistakes.ts";
import { pandas, python, pythonCheck } from "./rows/python.ts";
import { scale } from "./rows/scale.ts";
import { scramble } from "./rows/scramble.ts";
import { serve } from "./rows/serve.ts";
import { sql } from "./rows/sql.ts";
import { suggest } from "./rows/suggest.ts";
import { suite } from "./rows/suite.ts";
import { regrade, turingMachine } from "./rows/turing-machine.ts";

const ROWS: Readonly<Record<string, Row>> = {
  "turing-machine": turingMachine,
  mistakes,
  dialogues,
  scramble,
  c,
  cpp,
  javascript,
  sql,
  python,
  pandas,
  "python-check": pythonCheck,
  suite,
  check,
  help,
  regrade,
  scale,
  "large-input": largeInput,
  marks,
  serve,
  collect,
  suggest,
};

interface Flags extends Omit<Setting, "scratch"> {
  readonly all?: boolean;
  readonly keep?: boolean;
}

await new Command("npm run bench --")
  .description("Measure Goldstar against its speed targets. docs/performance.md has the method.")
  .addArgument(new Argument("[rows...]", "what to measure (default: everything)").choices(Object.keys(ROWS)))
  .option("--students <number>", "the size of a class", wholeNumber, 200)
  .option("--sample <number>", "on how many of them to time the slow Java baselines", wholeNumber, 16)
  .option("--all", "time the baselines on the whole class")
  .option("--jobs <number>", "how many at a time, on both sides", wholeNumber, 2)
  .option("--assignments <ids...>", "the shipped assignments for the suggest row (default: all)")
  .option("--keep", "leave the classes and their grades in the temporary folder")
  .action(measure)
  .parseAsync();

async function measure(
  names: readonly string[],
  { students, sample, jobs, all, keep, assignments }: Flags,
): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "goldstar-bench-"));
  const setting = { scratch, students, jobs, assignments, sample: all ? students : Math.min(sample, students) };
  console.log(`${machine()}\n\n| Work | Goldstar | Compared with | Figure | Target | Holds |\n${"|---".repeat(6)}|`);
  try {
    for (const [name, row] of Object.entries(ROWS)) {
      if (names.length === 0 || names.includes(name)) for (const figure of await row(setting)) print(figure);
    }
  } finally {
    if (keep) console.error(`Kept ${scratch}`);
    else rmSync(scratch, { recursive: true, force: true });
  }
}

function print({ work, ours, theirs, figure, target, holds }: Figure): void {
  const verdict = holds === undefined ? "" : holds ? "yes" : "no";
  console.log(`| ${[work, ours, theirs, figure, target ?? "none", verdict].join(" | ")} |`);
}

function machine(): string {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  const system = `${process.platform} ${process.arch}, Node ${process.versions.node}`;
  return `${availableParallelism()} cores (${cpus()[0]?.model}), ${memory}, ${system}. Load at the start: ${loadavg()[0]}.`;
}
