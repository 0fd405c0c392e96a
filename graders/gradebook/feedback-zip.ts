import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { groupBy } from "../submissions/paths.ts";
import type { ExportedGrade } from "./export.ts";
import type { Gradebook } from "./rosters/table.ts";

export interface FeedbackZip {
  readonly zip: Uint8Array;
  readonly pages: number;
  /** The names in the zip that the LMS cannot deliver by itself. */
  readonly byHand: readonly string[];
}

export interface Pages {
  /** The path of a student's page. */
  pathOf(student: string): string;
  /** Equal for two students whose pages differ only in the name. */
  contentOf(student: string): string;
}

/** How a file's name must begin for a bulk upload to reach its student, or their group. */
const PREFIXES: Readonly<Record<Gradebook, (graded: ExportedGrade) => string | undefined>> = {
  canvas: ({ grade }) => (grade.lms === "canvas" ? grade.returnPrefix : undefined),
  moodle({ grade, row, byGroup }) {
    if (!byGroup && (grade.lms !== "moodle" || grade.group === undefined))
      return `${(row.name ?? "Participant").replaceAll("_", " ")}_${row.id}_assignsubmission_file_`;
    // In a group assignment Moodle reads the number as a group's, so a participant's would reach strangers.
    return /_\d+_assignsubmission_file_$/.test(grade.returnPrefix ?? "") ? grade.returnPrefix : undefined;
  },
  brightspace: ({ grade }) => (grade.lms === "brightspace" ? grade.returnPrefix : undefined),
  blackboard: () => undefined,
};

/**
 * A feedback page for each exported grade. The LMS gives a group's file to every member, so a group gets one page. If
 * its members' pages differ, as by one's late days or a private comment, each is left to be sent by hand.
 */
export async function feedbackZip(to: Gradebook, graded: readonly ExportedGrade[], pages: Pages): Promise<FeedbackZip> {
  const zip = new ZipFile();
  const bytes = buffer(zip.outputStream);
  const used = new Set<string>();
  const add = (prefix: string, { grade }: ExportedGrade): string => {
    const start = prefix.replace(/[\p{C}\\/:*?"<>|]/gu, "-");
    let name = `${start}feedback.html`;
    for (let copy = 2; used.has(name.toLowerCase()); copy++) name = `${start}feedback-${copy}.html`;
    used.add(name.toLowerCase());
    // Compressed all at once, a large class's pages would each hold a compressor's memory.
    zip.addBuffer(readFileSync(pages.pathOf(grade.id)), name, { compress: false });
    return name;
  };
  const byHand: string[] = [];
  for (const [prefix, members] of groupBy(graded, (each) => PREFIXES[to](each) ?? "")) {
    const isAlike = (): boolean => new Set(members.map(({ grade }) => pages.contentOf(grade.id))).size === 1;
    if (prefix !== "" && (members.length === 1 || isAlike())) add(prefix, members[0]);
    else byHand.push(...members.map((each) => add(`${each.row.id}-`, each)));
  }
  zip.end();
  return { zip: await bytes, pages: used.size, byHand };
}
