import { groupBy } from "../paths.ts";
import type { Download } from "./download.ts";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const DATE = String.raw`(?:(?<month>\p{L}+)\.? (?<day>\d\d?)|(?<day2>\d\d?) (?<month2>\p{L}+)\.?),? (?<year>\d{4})`;
const TIME = String.raw`(?<hour>\d\d?)[_:]?(?<minute>\d\d)(?:\s?(?<half>[AP])M)?`;
const ENTRY = new RegExp(
  String.raw`^(?<prefix>(?<id>\d+)-\d+ - (?<name>.+?) - ${DATE},? ${TIME})(?: - (?<path>.+))?$`,
  "iu",
);

export const brightspace: Download = (items) => {
  const entries = items.flatMap((item) => {
    const parts = ENTRY.exec(item.name)?.groups;
    const submitted = parts && timeOf(parts);
    if (parts === undefined || submitted === undefined) return [];
    const { id = "", name = "", path = "", prefix } = parts;
    return [{ student: { id, name, submitted, returnPrefix: `${prefix} - ` }, item, path }];
  });
  // The first number is believed to be the user's. Where two names share it, it cannot be.
  const pieces = [...groupBy(entries, ({ student }) => student.id).values()].flatMap((group) => {
    if (group.every(({ student }) => student.name === group[0].student.name)) return group;
    return group.map((piece) => ({
      ...piece,
      student: { ...piece.student, id: `${piece.student.id} ${piece.student.name}` },
    }));
  });
  return { pieces, own: items.filter(({ name }) => name === "index.html") };
};

function timeOf(parts: Readonly<Record<string, string | undefined>>): string | undefined {
  const month = MONTHS.indexOf((parts.month ?? parts.month2 ?? "").slice(0, 3).toLowerCase()) + 1;
  if (month === 0) return undefined;
  const half = parts.half?.toUpperCase();
  const hour = half === undefined ? Number(parts.hour) : (Number(parts.hour) % 12) + (half === "P" ? 12 : 0);
  const two = (value: unknown): string => String(value).padStart(2, "0");
  return `${parts.year}-${two(month)}-${two(parts.day ?? parts.day2)}T${two(hour)}:${parts.minute}:00`;
}
