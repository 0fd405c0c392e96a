import type { Command } from "commander";
import type { ReturnOptions } from "../../graders/collect/return.ts";
import { gradedArgument, repeated, wholeNumber } from "../options.ts";

export function registerReturn(program: Command): void {
  program
    .command("return")
    .summary("push each student's feedback to their git repository")
    .description(
      "Push each finished student's feedback, as Markdown, to the branch goldstar/feedback of their repository.",
    )
    .addArgument(gradedArgument())
    .option("--student <id>", "only this student; may be repeated", repeated)
    .option("--dry-run", "list whose feedback would be pushed, and push nothing")
    .option("--jobs <number>", "how many to push at once", wholeNumber, 8)
    .addHelpText("after", "\nExample:\n  goldstar return graded --dry-run\n\nThe exit status is 3 if a push failed.")
    .action(async (folder: string, flags: ReturnOptions) => {
      const { asText, returnFeedback, returnSummary, showProgress } = await import("../../graders/collect/commands.ts");
      const progress: ReturnOptions["progress"] = (count) =>
        showProgress(count, "repositories", process.stderr, { verb: "Tried" });
      const returned = await returnFeedback(folder, { ...flags, progress });
      process.stdout.write(asText(returnSummary(returned, flags.dryRun)));
      if (returned.some(({ kind }) => kind === "failed")) process.exitCode = 3;
    });
}
