import type { Command } from "commander";
import type { TermOptions } from "../../graders/term/table.ts";
import { repeated, wholeNumber } from "../options.ts";

export function registerTerm(program: Command): void {
  const count = (value: string): number => (value === "0" ? 0 : wholeNumber(value));
  program
    .command("term")
    .summary("add up a term's assignments")
    .description("Write one sheet and one page with each student's score on each assignment, and their total.")
    .argument("<folders...>", "the folders that grade wrote, one for each assignment")
    .option("--out <path>", "a folder for term.csv and term.html, or the name of the sheet", "term")
    .option("--weight <id=number>", "an assignment's weight (default: its points); may be repeated", repeated)
    .option("--drop <number>", "how many of each student's lowest scores to drop", count)
    .option("--late-days <number>", "free late days that each student has for the whole term", count)
    .option("--zero-absent", "count an absent student's work as 0, rather than give them no total")
    .option("--roster <file>", "who is enrolled, to join the ids that the folders use")
    .addHelpText(
      "after",
      "\nExample:\n  goldstar term hw1 hw2 hw3 --weight hw1=25,hw2=25,hw3=50 --drop 1 --late-days 3",
    )
    .action(async (folders: readonly string[], { out, ...flags }: TermOptions & { readonly out: string }) => {
      const { writeTerm } = await import("../../graders/term/write.ts");
      process.stdout.write(await writeTerm(folders, out, flags));
    });
}
