import { numberIn } from "../sheet.ts";
import { EMAILS, type GradebookFormat, groupReader, idsReader, nameReader } from "./format.ts";

const IDS = ["OrgDefinedId", "Username"];

/** `Lab 3 Points Grade <Numeric MaxPoints:20 Weight:5>` */
const COLUMN = /^(?<title>.*?)\s+Points Grade(?:\s*<(?:.*?MaxPoints:(?<points>[\d.,]+))?.*>)?$/i;

export const brightspace: GradebookFormat = {
  name: "Brightspace",
  ids: IDS,
  origin: "Grades, Export",
  recognises: (sheet) =>
    sheet.column("OrgDefinedId", "End-of-Line Indicator") !== undefined ||
    sheet.header.values.some((header) => COLUMN.test(header)),
  reader(sheet) {
    const [name, group] = [nameReader(sheet), groupReader(sheet)];
    const ids = idsReader(sheet, [...IDS, ...EMAILS]);
    return (row) => {
      // Brightspace puts a # before each id, so that a spreadsheet keeps it as text.
      const [id = "", ...aliases] = ids(row)
        .map((each) => each.replace(/^#/, ""))
        .filter(Boolean);
      return { id, name: name(row), aliases, group: group(row) };
    };
  },
  columns: (sheet) =>
    sheet.header.values.flatMap((header, index) => {
      const { title, points = "" } = COLUMN.exec(header)?.groups ?? {};
      return title === undefined ? [] : [{ index, title, outOf: numberIn(points) }];
    }),
};
