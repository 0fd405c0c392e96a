import { numberIn } from "../sheet.ts";
import { EMAILS, type GradebookFormat, groupReader, idsReader, nameReader } from "./format.ts";

/** `Lab 3 [Total Pts: 20 Score] |5512`. A total that Blackboard works out says "up to". */
const COLUMN = /^(?<title>.*?)\s*(?:\[[^[\]:]+:\s*(?<upTo>up to )?(?<points>[\d.,]+)[^[\]]*\]\s*(?:\|\d+)?|\|\d+)$/i;

export const blackboard: GradebookFormat = {
  name: "Blackboard",
  ids: ["Username"],
  origin: "Grade Center, Work Offline, Download",
  recognises: (sheet) =>
    sheet.column("Username") !== undefined &&
    (sheet.column("Last Access", "Availability") !== undefined || sheet.header.values.some((h) => COLUMN.test(h))),
  reader(sheet) {
    const [name, group] = [nameReader(sheet), groupReader(sheet)];
    const ids = idsReader(sheet, ["Username", "Student ID", ...EMAILS]);
    return (row) => {
      const [id = "", ...aliases] = ids(row);
      return id.endsWith("_previewuser") ? undefined : { id, name: name(row), aliases, group: group(row) };
    };
  },
  columns: (sheet) =>
    sheet.header.values.flatMap((header, index) => {
      const { title, upTo, points = "" } = COLUMN.exec(header)?.groups ?? {};
      const display = /\d (Percentage|Letter|Text|Complete\/Incomplete)\]/.exec(header)?.[1];
      const caution = display && `Blackboard shows it as ${display}, and may not read a number there as points`;
      return title === undefined || upTo !== undefined ? [] : [{ index, title, outOf: numberIn(points), caution }];
    }),
};
