import { resolve } from "node:path";
import { type Command, Option } from "commander";
import type { ExportOptions } from "../../graders/gradebook/export.ts";
import { UsageError } from "../../graders/model/errors.ts";
import { counted } from "../../graders/model/wording.ts";
import { gradedArgument } from "../options.ts";

interface Flags extends ExportOptions {
  readonly out: string;
  readonly feedback?: string;
}

export function registerExport(program: Command): void {
  const to = new Option("--to <lms>", "the system that will import the sheet");
  program
    .command("export")
    .summary("fill the grades into the LMS's own sheet")
    .description("Fill one column of the LMS's own sheet with a class's grades, and change nothing else in it.")
    .addArgument(gradedArgument())
    .addOption(to.choices(["canvas", "moodle", "blackboard", "brightspace"]).makeOptionMandatory())
    .requiredOption("--roster <file>", "the LMS's gradebook export, or Moodle's grading worksheet")
    .requiredOption("--out <file>", "where to write the filled sheet")
    .option("--column <title>", "the column to fill, where that is not clear")
    .option("--feedback <zip>", "also write the feedback pages, named for the LMS's bulk upload")
    .option("--skip-unfinished", "leave out students who are pending, held or in error, rather than refuse")
    .option("--zero-absent", "write 0 for absent students whose cell is blank")
    .addHelpText(
      "after",
      "\nExample:\n  goldstar export graded --to canvas --roster gradebook.csv --out upload.csv --feedback feedback.zip",
    )
    .action(runExport);
}

async function runExport(folder: string, flags: Flags): Promise<void> {
  const [{ openOutput }, { exportGrades }, { writeAtomically }, { visible }] = await Promise.all([
    import("../../graders/store/output.ts"),
    import("../../graders/gradebook/export.ts"),
    import("../../graders/files/disk.ts"),
    import("../../graders/reports/text/visible.ts"),
  ]);
  const output = openOutput(folder);
  if (output.unfinished !== undefined) throw new UsageError(output.unfinished);
  refuseOverwriting(flags, resolve(folder, "grades.csv"));
  const grades = output.students.map((id) => {
    const { state, score, reason } = output.result(id);
    const { listed, gone, flags } = output.record(id);
    return { ...listed, id, state, score, reason, gone, flags };
  });
  const { sheet, column, graded, notes, warnings } = exportGrades(output.assignment, grades, flags);
  const lines = [`Wrote ${counted(graded.length, "grade")} to "${column}" in ${flags.out}.`];
  lines.push(...notes.map((note) => `  ${note}`));
  if (flags.feedback !== undefined) {
    const { feedbackZip } = await import("../../graders/gradebook/feedback-zip.ts");
    const { withoutName } = await import("../../graders/reports/pages/feedback.tsx");
    const { readFileSync } = process.getBuiltinModule("node:fs");
    const contentOf = (student: string): string => withoutName(readFileSync(output.feedback(student), "utf8"));
    const { zip, pages, byHand } = await feedbackZip(flags.to, graded, { pathOf: output.feedback, contentOf });
    writeAtomically(flags.feedback, zip);
    lines.push(`Wrote ${counted(pages, "feedback page")} to ${flags.feedback}.`);
    if (byHand.length > 0)
      lines.push(`  ${byHand.length} cannot be uploaded in bulk; they are named <id>-feedback.html.`);
  }
  writeAtomically(flags.out, sheet);
  for (const warning of [...warnings, ...output.warnings]) console.error(`Warning: ${visible(warning)}`);
  console.log(lines.map(visible).join("\n"));
}

/** The LMS's sheet is the only record of the grades as they were. */
function refuseOverwriting({ roster, out, feedback }: Flags, grades: string): void {
  // An import of node:fs would load its streams and promises at every start.
  const { statSync } = process.getBuiltinModule("node:fs");
  const identity = (path: string): string => {
    const found = statSync(path, { bigint: true, throwIfNoEntry: false });
    if (found?.isDirectory()) throw new UsageError(`${path} is a folder. Give the path of a file.`);
    return found === undefined ? resolve(path) : `${found.dev}:${found.ino}`;
  };
  const used = [roster, grades];
  for (const path of feedback === undefined ? [out] : [out, feedback]) {
    const other = used.find((each) => identity(each) === identity(path));
    if (other !== undefined) throw new UsageError(`Writing ${path} would overwrite ${other}. Choose another name.`);
    used.push(path);
  }
}
