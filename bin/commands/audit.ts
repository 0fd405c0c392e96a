import { relative } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { RunOptions } from "../../graders/audit/run.ts";
import type { Loaded } from "../../graders/spec/load.ts";
import {
  assignmentArgument,
  jobsOption,
  levelFrom,
  printFormatOption,
  type SandboxFlags,
  wholeNumber,
  withSandboxOptions,
} from "../options.ts";

interface AuditFlags extends SandboxFlags {
  readonly format: "terminal" | "json";
  readonly jobs?: number;
  readonly suggest?: boolean;
  readonly write?: boolean;
  readonly class?: string;
  readonly page?: string;
  readonly allChecks?: boolean;
  readonly fresh?: boolean;
  readonly seed: number;
  readonly tries?: number;
  readonly minutes: number;
}

const TRIES = { suggest: 400, class: 160 };

export function registerAudit(program: Command): void {
  withSandboxOptions(program.command("audit"))
    .description("test the rubric: which bugs would still earn full marks?")
    .addArgument(assignmentArgument())
    .option("--suggest", "search for checks that catch the surviving mutants")
    .addOption(
      new Option("--write", "add the suggested checks to the spec, and record their goldens").implies({
        suggest: true,
      }),
    )
    .addOption(
      new Option(
        "--class <folder>",
        "test the rubric on a class: the folder that grade wrote, or the submissions",
      ).conflicts(["suggest", "write", "page", "allChecks"]),
    )
    .option("--page <file>", "write a web page of the reference, with its survivors marked")
    .option("--all-checks", "grade every mutant on every check, to find all that are charged twice")
    .option("--fresh", "use no result of an earlier audit")
    .option("--seed <number>", "start the search elsewhere", wholeNumber, 1)
    .option(
      "--tries <number>",
      `how many new inputs to try (default: ${TRIES.suggest}, or ${TRIES.class} with --class)`,
      wholeNumber,
    )
    .option("--minutes <number>", "the most time that --suggest searches for", positiveNumber, 4)
    .addOption(printFormatOption())
    .addOption(jobsOption())
    .addHelpText(
      "after",
      "\nExamples:\n  goldstar audit turing-machine\n  goldstar audit lab3 --suggest --write\n  goldstar audit lab3 --class graded",
    )
    .action(runAudit);
}

async function runAudit(name: string, flags: AuditFlags): Promise<void> {
  const [{ loadTimed }, { defaultJobs }, { showProgress }, { wantsColour }] = await Promise.all([
    import("../../graders/grading/timed-here.ts"),
    import("../../graders/grading/jobs.ts"),
    import("../../graders/grading/progress.ts"),
    import("../../graders/reports/text/colour.ts"),
  ]);
  const loaded = await loadTimed(name, { level: levelFrom(flags), say: console.error });
  const options: RunOptions = {
    level: levelFrom(flags),
    jobs: flags.jobs ?? defaultJobs(loaded.assignment),
    fresh: flags.fresh,
    progress: (total, things) => showProgress(total, things, process.stderr),
  };
  const colour = wantsColour(process.stdout);
  await (flags.class === undefined
    ? ofReference(loaded, name, flags, options, colour)
    : ofClass(loaded, flags.class, flags, options, colour));
}

async function ofReference(
  loaded: Loaded,
  name: string,
  flags: AuditFlags,
  options: RunOptions,
  colour: boolean,
): Promise<void> {
  const [{ audit }, { renderAudit }] = await Promise.all([
    import("../../graders/audit/audit.ts"),
    import("../../graders/audit/report.ts"),
  ]);
  const { seed, tries = TRIES.suggest, minutes, allChecks, page } = flags;
  const findings = await audit(loaded, {
    ...options,
    allChecks,
    suggest: flags.suggest ? { seed, tries, minutes } : undefined,
  });
  print(findings, flags, () => renderAudit(findings, relative(".", loaded.paths.dismissed), colour));
  const checks = findings.suggestions?.checks ?? [];
  if (flags.write && checks.length > 0) {
    await (await import("../../graders/audit/write.ts")).writeChecks(loaded.paths.spec, checks, options.level);
    console.error(
      `\nAdded ${checks.map(({ line, id }) => `${line}/${id}`).join(", ")} to ${relative(".", loaded.paths.spec)}, with goldens.`,
    );
    console.error(
      `A line's points are shared among its checks, so samples' scores may move. To see: goldstar audit ${name}`,
    );
  }
  if (page === undefined) return;
  const [{ auditPage }, { writeAtomically }] = await Promise.all([
    import("../../graders/audit/page.tsx"),
    import("../../graders/files/disk.ts"),
  ]);
  writeAtomically(page, await auditPage(findings, loaded));
  console.error(`Wrote ${page}. It shows the reference, so keep it from students.`);
}

async function ofClass(
  loaded: Loaded,
  folder: string,
  flags: AuditFlags,
  options: RunOptions,
  colour: boolean,
): Promise<void> {
  const [{ auditClass }, { renderClassAudit }] = await Promise.all([
    import("../../graders/audit/class.ts"),
    import("../../graders/audit/class-report.ts"),
  ]);
  const findings = await auditClass(loaded, folder, {
    ...options,
    seed: flags.seed,
    tries: flags.tries ?? TRIES.class,
  });
  print(findings, flags, () => renderClassAudit(findings, colour));
}

function print(findings: { readonly problems: readonly string[] }, { format }: AuditFlags, render: () => string): void {
  process.stdout.write(format === "json" ? `${JSON.stringify(findings, null, 2)}\n` : render());
  if (findings.problems.length > 0) process.exitCode = 1;
}

function positiveNumber(value: string): number {
  if (!(Number(value) > 0 && Number.isFinite(Number(value)))) throw new InvalidArgumentError("Give a number above 0.");
  return Number(value);
}
