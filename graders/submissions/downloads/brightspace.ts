import { groupBy } from "../paths.ts";
import type { Download } from "./download.ts";
import { readTime } from "./written-time.ts";

const TIME = String.raw`(?<hour>\d\d?)[_:h]?(?<minute>\d\d)(?<half>\s?\p{L}{1,3}\.?(?:\s?\p{L}\.)?)?`;
const ENTRY = new RegExp(
  String.raw`^(?<prefix>(?<id>\d+)-\d+ - (?<name>.+?) - (?<date>(?:(?! - ).){0,30}?\d{4}(?:(?! - ).){0,12}?) ${TIME})(?: - (?<path>.+))?$`,
  "u",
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

function timeOf({ date, hour, minute, half = "" }: Readonly<Record<string, string | undefined>>): string | undefined {
  const read = readTime(`${date} ${hour}:${minute} ${half}`);
  return "time" in read ? read.time : undefined;
}
