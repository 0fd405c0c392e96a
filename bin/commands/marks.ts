import { type Command, InvalidArgumentError, Option } from "commander";
import type { OneMark } from "../../graders/marking/changes.ts";
import type { MergeOptions } from "../../graders/marking/marks.ts";
import { dryRunOption, gradedArgument } from "../options.ts";

const ITEM = "a rubric line, or a check as <line>/<check> (default: the final score)";

interface CommentFlags {
  readonly file?: string;
  readonly cell?: number;
  readonly line?: { readonly line: number; readonly lastLine: number };
  readonly text?: string;
  readonly marker?: string;
  readonly remove?: string;
}

export function registerMarks(program: Command): void {
  const marks = program
    .command("marks")
    .summary("mark by hand: sheets for markers, single marks, overrides and comments")
    .description("Mark manual lines and checks that asked for a person, or override a score. Marks survive regrades.")
    .addHelpText(
      "after",
      `
Examples:
  goldstar marks sheets graded --out sheets --markers ana,ben
  goldstar marks merge graded sheets`,
    );

  marks
    .command("list", { isDefault: true })
    .description("List what awaits a mark.")
    .addArgument(gradedArgument())
    .addHelpText("after", "\nExample:\n  goldstar marks list graded")
    .action(async (folder: string) => {
      const { asText, listQuestions } = await load();
      process.stdout.write(asText(await listQuestions(folder)));
    });

  marks
    .command("sheets")
    .description("Write what awaits a mark into CSV sheets, one for each marker.")
    .addArgument(gradedArgument())
    .requiredOption("--out <folder>", "where the sheets go")
    .option("--markers <names>", "share the students among these people, with commas between", names)
    .addHelpText("after", "\nExample:\n  goldstar marks sheets graded --out sheets --markers ana,ben")
    .action(async (folder: string, { out, markers }: { out: string; markers?: string[] }) => {
      const { asText, writeSheets } = await load();
      process.stdout.write(asText(await writeSheets(folder, out, markers)));
    });

  marks
    .command("merge")
    .description("Take in filled sheets. If any mark is out of range or in conflict, none is taken.")
    .addArgument(gradedArgument())
    .argument("<sheets...>", "CSV files, or folders of them")
    .option("--replace", "let these marks replace different ones that were merged earlier")
    .addOption(dryRunOption())
    .addHelpText("after", "\nExample:\n  goldstar marks merge graded sheets/ana.csv sheets/ben.csv")
    .action(async (folder: string, sheets: string[], options: MergeOptions) => {
      const { mergeSheets, printOutcome } = await load();
      const merged = await mergeSheets(folder, sheets, options);
      process.stdout.write(`Marks new or changed: ${merged.changed}. Rows left blank: ${merged.blank}.\n\n`);
      printOutcome(merged);
    });

  marks
    .command("set")
    .description("Give one mark. In place of an automatic score it is an override, and needs --marker and --reason.")
    .addArgument(gradedArgument())
    .argument("<student>", "the student's id, as in grades.csv")
    .argument("<mark>", "points, or one of the line's levels")
    .option("--item <id>", ITEM)
    .option("--comment <text>", "a comment on the line or check, for the student (default: the one that it has)")
    .option("--marker <name>", "who gives the mark")
    .option("--reason <text>", "why the mark is given or changed; the student sees that of an override")
    .addHelpText(
      "after",
      '\nExample:\n  goldstar marks set graded s017 16 --marker ana --reason "Regrade request upheld."',
    )
    .action(async (folder: string, student: string, mark: string, options: OneMark) => {
      const { printOutcome, setMark } = await load();
      printOutcome(await setMark(folder, student, mark, options));
    });

  marks
    .command("unset")
    .description("Take one mark or override away.")
    .addArgument(gradedArgument())
    .argument("<student>", "the student's id, as in grades.csv")
    .option("--item <id>", ITEM)
    .option("--marker <name>", "who takes it away")
    .addHelpText("after", "\nExample:\n  goldstar marks unset graded s017 --item style")
    .action(async (folder: string, student: string, which: OneMark) => {
      const { printOutcome, unsetMark } = await load();
      printOutcome(await unsetMark(folder, student, which));
    });

  marks
    .command("comment")
    .description("Comment on a student's code, or remove a comment. With no option, list their comments.")
    .addArgument(gradedArgument())
    .argument("<student>", "the student's id, as in grades.csv")
    .option("--file <path>", "the file that the comment is about (default: the whole submission)")
    .option("--cell <number>", "in a notebook, the cell that it is about, in which --line counts", cellNumber)
    .option("--line <lines>", "a line, such as 9, or a range, such as 9-12 (default: the whole file)", lines)
    .option("--text <text>", "the comment, which the student reads beside their code")
    .option("--marker <name>", "who writes or removes it")
    .addOption(new Option("--remove <id>", "take this comment away").conflicts(["file", "cell", "line", "text"]))
    .addHelpText(
      "after",
      `
Examples:
  goldstar marks comment graded s017 --file README.md --line 9 --text "Say why, too."
  goldstar marks comment graded s017
  goldstar marks comment graded s017 --remove 3fa9`,
    )
    .action(async (folder: string, student: string, flags: CommentFlags, command: Command) => {
      const { file, cell, line, text, marker, remove } = flags;
      const { addComment, asText, listComments, printOutcome, removeComment } = await load();
      if (remove !== undefined) printOutcome(await removeComment(folder, student, remove, marker));
      else if (text !== undefined)
        printOutcome(await addComment(folder, student, { file, cell, ...line, text, marker }));
      else if (Object.keys(flags).length > 0)
        command.error("A comment needs --text. To list comments, give no option.");
      process.stdout.write(asText(listComments(folder, student)));
    });
}

function cellNumber(value: string): number {
  if (!/^\d+$/.test(value.trim()))
    throw new InvalidArgumentError("Give the cell's number, as the staff page shows it.");
  return Number(value);
}

function lines(value: string): CommentFlags["line"] {
  const [, first, last = first] = /^(\d+)(?:\s*[-–]\s*(\d+))?$/.exec(value.trim()) ?? [];
  if (first === undefined) throw new InvalidArgumentError("Give a line, such as 9, or a range, such as 9-12.");
  return { line: Number(first), lastLine: Number(last) };
}

async function load() {
  const batch = await import("../../graders/batch/commands.ts");
  batch.stopOnSignals();
  return batch;
}

function names(value: string): string[] {
  const all = value.split(",").map((name) => name.trim());
  if (all.includes("") || new Set(all).size < all.length) throw new InvalidArgumentError("Name each marker once.");
  return all;
}
