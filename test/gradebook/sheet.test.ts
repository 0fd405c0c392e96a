import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeSaved } from "../../graders/files/encoding.ts";
import { writeCsv } from "../../graders/gradebook/csv.ts";
import { parseSheet } from "../../graders/gradebook/sheet.ts";

const open = (content) => parseSheet("marks.csv", Buffer.from(content), { columns: [["student id"], ["mark"]] });

function marks(content) {
  const sheet = open(content);
  const [id, name, mark] = ["student id", "name", "mark"].map((column) => sheet.column(column));
  return sheet.rows.map((row) => [sheet.id(row, id), sheet.text(row, name), sheet.number(row, mark)]);
}

const CLEAN = 'student id,name,mark\n007,"O’Neil, Zoë",7.5\n7,Ben,0\n8,Cy,\n';
const saved = (encoding, bom) => encodeSaved({ text: CLEAN, encoding, bom });

test.each([
  ["as it is", CLEAN],
  ["with a BOM", saved("utf-8", true)],
  ["in UTF-16", saved("utf-16le", true)],
  ["in big-endian UTF-16 with no mark", saved("utf-16be", false)],
  ["in Windows-1252", saved("windows-1252", false)],
  ["with CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["with CR", CLEAN.replaceAll("\n", "\r")],
  ["with semicolons and decimal commas", "student id;name;mark\n007;O’Neil, Zoë;7,5\n7;Ben;0\n8;Cy;"],
  ["with tabs", "student id\tname\tmark\n007\tO’Neil, Zoë\t7.5\n7\tBen\t0\n8\tCy\n"],
  ["with a sep= line", `sep=,\n${CLEAN}`],
  ["in other letter case", CLEAN.replace("student id,name,mark", "Student_ID, NAME ,Mark")],
  ["with empty rows and columns", `,,,\n\n${CLEAN.replaceAll("\n", ",\n,,,\n")}`],
  ["with a title", `Marks; term 2, week 3\nStudent ID\n\n${CLEAN}`],
  ["in a Markdown fence", ["```csv", CLEAN, "```"].join("\n")],
  ["with its header repeated", `${CLEAN}student id,name,mark\n`],
  ["with ids kept as text", CLEAN.replace("007", '="007"').replace("\n7,", "\n'7,")],
])("a sheet saved %s gives the clean result", (_, content) => {
  expect(marks(content)).toEqual([
    ["007", "O’Neil, Zoë", 7.5],
    ["7", "Ben", 0],
    ["8", "Cy", undefined],
  ]);
});

test.each([
  ["a workbook", "PK\x03\x04....", /is a workbook \(such as \.xlsx\)/],
  ["an empty file", "", /no header row.*It is empty/],
  ["no header", "1,Ada,7\n", /no header row with a column named "student id", and "mark"\. It begins: 1,Ada,7/],
  ["a bare decimal comma", `${CLEAN}9,Di,7,5\n`, /marks\.csv:5: this row has 4 cells, and the header has 3/],
  ["an open quote", `${CLEAN}9,"Di,7\n10,"Ed",3\n`, /marks\.csv:5: a quote/],
  ["mixed separators", `${CLEAN}9;Di;7\n`, /marks\.csv:5: this row is separated by ";"/],
  ["a word for a number", `${CLEAN}9,"Di\nMock",1\n10,Ed,7/10\n`, /marks\.csv:7: "7\/10" under "mark" is not a number/],
  ["a number with two readings", "student id;mark\n1;1.250\n", /marks\.csv:2: .* could be 1\.25 or 1250/],
  ["a rounded id", `${CLEAN}1.23E+08,Di,1\n`, /marks\.csv:5: a spreadsheet has rounded the id/],
  ["a doubled column", "student id,mark,Mark\n1,2,3\n", /marks\.csv:1: two columns are named "mark"/],
])("%s is refused with the line and the cause", (_, content, message) => {
  expect(() => marks(content)).toThrow(message);
});

test("text that looks like a formula is written as text, and numbers stay numbers", () => {
  expect(writeCsv([["=1+1", "@a", "-x", "a;=b", -2.5, 0, null, "007"]])).toBe(`'=1+1,'@a,'-x,"a;=b",-2.5,0,,007\n`);
});

test("whatever is written is read back, and is valid CSV", () => {
  const unit = fc.constantFrom("a", "é", ",", ";", '"', "\n", "+", "-", "\t", " ");
  const cell = fc.string({ unit, maxLength: 6 }).map((text) => text.trim());
  const property = fc.property(fc.array(cell, { minLength: 1 }), (values) => {
    const rows = values.map((value, index) => [`s${index}`, value]);
    const text = writeCsv([["student id", "mark"], ...rows], { bom: true });
    expect(open(text).rows.map((row) => row.values)).toEqual(rows);
    expect(parse(text, { bom: true })).toHaveLength(rows.length + 1);
  });
  fc.assert(property, { seed: 4, numRuns: 200 });
});
