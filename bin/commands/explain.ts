import { type Command, Option } from "commander";
import { gradedArgument, levelFrom, type SandboxFlags, withSandboxOptions } from "../options.ts";

interface Flags extends SandboxFlags {
  readonly only?: string;
  readonly replay?: string;
}

export function registerExplain(program: Command): void {
  const command = program
    .command("explain")
    .summary("show how one student's grade came about")
    .description("Show how a grade came about: files, repairs, versions, each check's input and output, and history.")
    .addArgument(gradedArgument())
    .argument("<student>", "the student's id, as in grades.csv")
    .option("--only <check>", "show one check, with nothing cut short")
    .addOption(new Option("--replay <check>", "run one check again, leaving the record as it is").conflicts("only"));
  withSandboxOptions(command)
    .addHelpText(
      "after",
      `
Examples:
  goldstar explain graded s017
  goldstar explain graded s017 --replay messages/end-of-list`,
    )
    .action(async (folder: string, student: string, flags: Flags) => {
      const { renderExplanation, renderReplay, replayCheck, wantsColour } = await import(
        "../../graders/batch/commands.ts"
      );
      const colour = wantsColour(process.stdout);
      process.stdout.write(
        flags.replay === undefined
          ? await renderExplanation(folder, student, flags.only, colour)
          : renderReplay(await replayCheck(folder, student, flags.replay, levelFrom(flags)), colour),
      );
    });
}
