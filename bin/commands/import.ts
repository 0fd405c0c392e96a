import type { Command } from "commander";
import type { ImportOptions } from "../../graders/authoring/importers/import.ts";

export function registerImport(program: Command): void {
  program
    .command("import")
    .description("turn another grader's tests into an assignment of this folder's course")
    .argument("<path>", "the folder, file or archive that holds the tests")
    .requiredOption("--id <id>", "the new assignment's name, such as lab-3")
    .option("--reference <folder>", "a solution, if the tests come without one")
    .option("--format <name>", "what the tests were written for, if it is detected wrongly")
    .option("--language <name>", "what students write in, if the files do not show it", (name) => name.toLowerCase())
    .option("--assignment <name>", "which one to take, if the path holds several")
    .addHelpText(
      "after",
      `
It runs nothing and overwrites nothing. It exits 1 if a test was left out, or if the spec needs a correction.

Examples:
  goldstar import ../lab3-template --id lab-3 --reference ../lab3-solution
  goldstar import autograder.zip --id lab-4`,
    )
    .action(async (path: string, options: ImportOptions) => {
      const { importTests } = await import("../../graders/authoring/importers/import.ts");
      const { importSummary } = await import("../../graders/authoring/importers/summary.ts");
      const imported = await importTests(".", path, options);
      console.log(importSummary(imported));
      if (imported.leftOut.length > 0 || imported.specProblems !== undefined) process.exitCode = 1;
    });
}
