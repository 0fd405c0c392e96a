import type { Command } from "commander";
import type { RestoreOptions } from "../../graders/batch/history.ts";
import { dryRunOption, gradedArgument, wholeNumber } from "../options.ts";

interface Flags extends RestoreOptions {
  readonly restore?: number;
}

export function registerHistory(program: Command): void {
  program
    .command("history")
    .summary("list the runs that changed a class's grades, or restore one")
    .description("List the runs that changed a class's grades, or go back to one. It runs no student code.")
    .addArgument(gradedArgument())
    .option("--restore <run>", "go back to this run's spec and submissions; this can be undone too", wholeNumber)
    .option("--with-marks", "put its marks, decisions and extensions back as well (default: today's stand)")
    .addOption(dryRunOption())
    .addHelpText(
      "after",
      `
Examples:
  goldstar history graded
  goldstar history graded --restore 1`,
    )
    .action(async (folder: string, flags: Flags, command: Command) => {
      const { asText, printOutcome, restoreRun, runsIn, runText, stopOnSignals } = await import(
        "../../graders/batch/commands.ts"
      );
      if (flags.restore !== undefined) {
        stopOnSignals();
        printOutcome(await restoreRun(folder, flags.restore, flags));
      } else if (flags.withMarks || flags.dryRun) {
        command.error("--with-marks and --dry-run go with --restore <run>.");
      } else {
        process.stdout.write(
          asText(runsIn(folder).map((run) => `${runText(run)}  ${run.finished?.summary ?? "not finished"}`)),
        );
      }
    });
}
