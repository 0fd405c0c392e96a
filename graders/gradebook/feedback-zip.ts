import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import type { FilledSheet } from "./export.ts";
import type { Gradebook } from "./rosters/table.ts";

type ExportedGrade = FilledSheet["graded"][number];

export interface FeedbackZip {
  readonly zip: Uint8Array;
  /** The names in the zip that the LMS cannot deliver by itself. */
  readonly byHand: readonly string[];
}

/** How a file's name must begin for a bulk upload to reach its student. */
const PREFIXES: Readonly<Record<Gradebook, (graded: ExportedGrade) => string | undefined>> = {
  canvas: ({ grade }) => (grade.lms === "canvas" ? grade.returnPrefix : undefined),
  // Made from the worksheet: a group's id in the download would be taken for some participant's.
  moodle: ({ row }) => `${(row.name ?? "Participant").replaceAll("_", " ")}_${row.id}_assignsubmission_file_`,
  brightspace: ({ grade }) => (grade.lms === "brightspace" ? grade.returnPrefix : undefined),
  blackboard: () => undefined,
};

/** One feedback page for each exported grade. `pageOf` gives the path of a student's page. */
export async function feedbackZip(
  to: Gradebook,
  graded: readonly ExportedGrade[],
  pageOf: (student: string) => string,
): Promise<FeedbackZip> {
  const zip = new ZipFile();
  const bytes = buffer(zip.outputStream);
  const used = new Set<string>();
  const byHand: string[] = [];
  for (const each of graded) {
    const prefix = PREFIXES[to](each);
    const start = (prefix ?? `${each.row.id}-`).replace(/[\p{C}\\/:*?"<>|]/gu, "-");
    let name = `${start}feedback.html`;
    for (let copy = 2; used.has(name.toLowerCase()); copy++) name = `${start}feedback-${copy}.html`;
    used.add(name.toLowerCase());
    if (prefix === undefined) byHand.push(name);
    // Compressed all at once, a large class's pages would each hold a compressor's memory.
    zip.addBuffer(readFileSync(pageOf(each.grade.id)), name, { compress: false });
  }
  zip.end();
  return { zip: await bytes, byHand };
}
