import { type Command, InvalidArgumentError, Option } from "commander";
import type { SimilarityOptions } from "../../graders/batch/similarity.ts";
import { gradedArgument, printFormatOption, repeated, wholeNumber } from "../options.ts";

export function registerSimilarity(program: Command): void {
  program
    .command("similarity")
    .summary("rank the pairs of submissions that are most alike")
    .description(
      "Compare the source of a graded class, apart from names, comments, layout and the order of methods. Starter " +
        "and staff code is left out, as is code that most of the class has. Writes side-by-side pages to " +
        "<folder>/similarity, and never changes a grade.",
    )
    .addArgument(gradedArgument())
    .option("--earlier <path>", "an earlier class: its graded folder, or its submissions; may be repeated", repeated)
    .option("--starter <path>", "more code that students were given, as a file or a folder; may be repeated", repeated)
    .option("--keep-common", "also compare code that most of the class has")
    .option("--threshold <percent>", "list pairs that are at least this alike", percentage, 40)
    .option("--top <number>", "list at most this many pairs", wholeNumber, 50)
    .addOption(printFormatOption())
    .addOption(
      new Option("--export <folder>", "compare nothing, and write tidy folders for JPlag, Dolos or MOSS").conflicts([
        "keepCommon",
        "threshold",
        "top",
        "format",
      ]),
    )
    .addHelpText(
      "after",
      `
Examples:
  goldstar similarity graded
  goldstar similarity graded --earlier last-year/graded --threshold 70
  goldstar similarity graded --export for-jplag`,
    )
    .action(async (folder: string, options: SimilarityOptions) => {
      const { runSimilarity } = await import("../../graders/batch/similarity.ts");
      const { output, remarks } = await runSimilarity(folder, options);
      process.stdout.write(output);
      for (const remark of remarks) console.error(remark);
    });
}

function percentage(value: string): number {
  const number = /^\d+%?$/.test(value) ? Number.parseInt(value, 10) : 0;
  if (number < 1 || number > 100) throw new InvalidArgumentError("Give a whole percentage from 1 to 100, such as 70.");
  return number;
}
