import { numberIn, type SheetRow } from "../sheet.ts";
import { type GradebookFormat, groupReader, idsReader, nameReader } from "./format.ts";

const TOTAL = /\b(?:Current|Final|Override) (?:Score|Points|Grade|Status)\b/i;
/** "(read only)", in any language. */
const READ_ONLY = /read only|^[(（]\D+[)）]$/i;

export const canvas: GradebookFormat = {
  name: "Canvas",
  ids: ["ID"],
  origin: "Grades, Export",
  excused: "EX",
  recognises: (sheet) =>
    sheet.column("ID") !== undefined &&
    (sheet.column("SIS User ID", "SIS Login ID") !== undefined ||
      (sheet.column("Section") !== undefined && sheet.header.values.some((header) => /\(\d+\)$/.test(header)))),
  reader(sheet) {
    const id = sheet.column("ID");
    const [name, group] = [nameReader(sheet, "Student"), groupReader(sheet)];
    const ids = idsReader(sheet, ["ID", "SIS User ID", "SIS Login ID", "Integration ID"]);
    return (row) => {
      // Canvas adds rows about the columns, and one for the instructor's Student View.
      if (name(row) === "Student, Test" || (sheet.text(row, id) === "" && isAboutColumns(row))) return undefined;
      const [first = "", ...aliases] = ids(row);
      return { id: first, name: name(row), aliases, group: group(row) };
    };
  },
  columns(sheet) {
    const id = sheet.column("ID") ?? 0;
    const possible = sheet.rows.find((row) => sheet.text(row, id) === "" && sheet.text(row, 0) !== "");
    const first = (sheet.column("Section", "Root Account", "Integration ID", "SIS Login ID", "SIS User ID") ?? id) + 1;
    return sheet.header.values.flatMap((header, index) => {
      const points = possible === undefined ? "" : sheet.text(possible, index);
      if (index < first || header === "" || header === "Notes" || TOTAL.test(header) || READ_ONLY.test(points))
        return [];
      return [{ index, title: header.replace(/\s*\(\d+\)$/, ""), outOf: numberIn(points) }];
    });
  },
  discarding:
    (sheet, { index }) =>
    (row) =>
      /^#?N\/A$/i.test(sheet.text(row, index))
        ? "Canvas has N/A there and would discard the grade (the work is not assigned to them, or is still anonymous)"
        : undefined,
};

/** "Points Possible", in any language, and "Manual Posting": neither has an id or a section. */
function isAboutColumns({ values }: SheetRow): boolean {
  return values.slice(1, 3).every((value) => value === "");
}
