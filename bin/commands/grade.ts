import { type Command, Option } from "commander";
import type { GradeOptions } from "../../graders/batch/grade.ts";
import {
  assignmentArgument,
  dryRunOption,
  jobsOption,
  levelFrom,
  repeated,
  revealOption,
  type SandboxFlags,
  withSandboxOptions,
} from "../options.ts";
import { say, takeAddress, withoutPasswordsInErrors } from "../queue.ts";

type Flags = SandboxFlags & Omit<GradeOptions, "assignment" | "submissions"> & { readonly queue?: string };

export function registerGrade(program: Command): void {
  const command = program
    .command("grade")
    .summary("grade a class")
    .description("Grade a class. Run again, it resumes or regrades, runs only what changed, and lists who moved.")
    .addArgument(assignmentArgument())
    .argument("<submissions>", "an LMS's download, or a folder with one folder or archive for each student")
    .requiredOption("--out <folder>", "where the grades, feedback and history go")
    .addOption(jobsOption())
    .option("--queue <address>", "hand the work to goldstar worker processes, through this Redis (see worker --help)")
    .option("--roster <file>", "who is enrolled: the LMS's gradebook export, or a plain CSV")
    .option("--times <file>", "a sheet of hand-in times, for the late policy")
    .option("--extensions <file>", "a sheet of extensions, free days and excusals")
    .option("--pattern <pattern>", "how an unknown download names its files, such as {name}_{student}_{time}_{file}")
    .addOption(revealOption())
    .addOption(dryRunOption())
    .addOption(
      new Option(
        "--rerun [which]",
        "run stored checks again: all, failed, a student's id or <line>/<check>; may be repeated",
      )
        .preset("all")
        .argParser(repeated),
    )
    .option("--retime", "measure the reference again, for time limits that are a multiple of its time")
    .option("--keep-higher", "let nobody's score fall in this regrade")
    .option("--no-keep-higher", "give up the higher scores that earlier regrades kept")
    .option("--no-roster", "forget the roster that an earlier run was given")
    .option("--no-times", "forget the times that an earlier run was given")
    .option("--no-extensions", "forget the extensions that an earlier run was given");
  withoutPasswordsInErrors(withSandboxOptions(command))
    .addHelpText(
      "after",
      `
Examples:
  goldstar grade scramble submissions.zip --out graded --roster gradebook.csv
  goldstar grade scramble submissions.zip --out graded --dry-run
  goldstar grade scramble submissions.zip --out graded --rerun failed --rerun s017
  goldstar grade scramble submissions.zip --out graded --queue rediss://queue.example.edu:6380

With --queue, --jobs is how many students are handed out at once (default: 256), and --sandbox is the weakest
level that a worker may have.`,
    )
    .action(async (assignment: string, submissions: string, { queue, ...flags }: Flags) => {
      const openObserver = queue === undefined ? undefined : await overQueue(queue, flags.out);
      const { asText, gradeClass, printOutcome, showProgress, stopOnSignals } = await import(
        "../../graders/batch/commands.ts"
      );
      stopOnSignals();
      const graded = await gradeClass({
        ...flags,
        assignment,
        submissions,
        openObserver,
        level: levelFrom(flags),
        announce: (lines) => process.stdout.write(asText(lines.length > 0 ? [...lines, ""] : [])),
        progress: (students) => showProgress(students, "students", process.stderr),
      });
      if (graded.again) process.stderr.write(`Checks that had to run: ${graded.checksRun}\n`);
      printOutcome(graded, { mistakes: true });
      if (graded.students.some(({ summary }) => summary.state === "error")) process.exitCode = 3;
    });
}

async function overQueue(queue: string, out: string): Promise<GradeOptions["openObserver"]> {
  const address = await takeAddress(queue);
  const { queueObserver } = await import("../../graders/queue/observer.ts");
  return queueObserver(address, out, say);
}
