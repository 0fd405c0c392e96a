import { type Command, Option } from "commander";
import type { Deciding } from "../../graders/marking/decide.ts";
import { dryRunOption, gradedArgument, repeated } from "../options.ts";

type Flags = Omit<Deciding, "check" | "group">;

export function registerDecide(program: Command): void {
  program
    .command("decide")
    .summary("settle a shared mistake once, for everyone who made it")
    .description(
      "List the groups of students who failed a check in the same way, or decide on one. Decisions are kept in " +
        "decisions.yaml, hold for later submissions, and run no student code.",
    )
    .addArgument(gradedArgument())
    .argument("[check]", "a check, as <line>/<check>")
    .argument("[group]", "one of its groups, or the start of its id")
    .option("--comment <text>", "a comment for these students")
    .option("--credit <percent>", "give them this share of the check's points, such as 50%")
    .addOption(new Option("--accept", "count their answer as right").conflicts("credit"))
    .option("--answer <id>", 'decide on this answer of the group alone, or on "all"; may be repeated', repeated)
    .addOption(new Option("--undo", "take the decision back").conflicts(["accept", "credit", "comment"]))
    .addOption(dryRunOption())
    .addHelpText(
      "after",
      `
Examples:
  goldstar decide graded
  goldstar decide graded table/small 3fa9 --credit 50% --comment "Round to one decimal."
  goldstar decide graded table/small 71c0 --accept`,
    )
    .action(
      async (folder: string, check: string | undefined, group: string | undefined, flags: Flags, command: Command) => {
        const batch = await import("../../graders/batch/commands.ts");
        batch.stopOnSignals();
        if (flags.accept || flags.undo || flags.credit !== undefined || flags.comment !== undefined) {
          if (check === undefined || group === undefined) {
            return command.error(`Name a check and a group to decide on. To see them: goldstar decide ${folder}`);
          }
          return batch.printOutcome(await batch.decideOn(folder, { ...flags, check, group }));
        }
        const edited = await batch.applyEdits(folder, flags.dryRun);
        if (edited !== undefined) batch.printOutcome(edited);
        const listing = await batch.listGroups(folder, check, group);
        process.stdout.write(`${edited ? "\n" : ""}${batch.renderGroups(listing, batch.wantsColour(process.stdout))}`);
      },
    );
}
