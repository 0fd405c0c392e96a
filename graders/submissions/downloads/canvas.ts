import { isArchive } from "../archive.ts";
import type { Item } from "../item.ts";
import { groupBy } from "../paths.ts";
import type { Download, Piece } from "./download.ts";

/** One way to read `<name>[_LATE]_<user id>_<attachment id>_<file>`. */
interface Split {
  readonly name: string;
  readonly late: boolean;
  readonly id: string;
  readonly attachment: string;
  readonly file: string;
}

const ANONYMOUS = /^(LATE_)?anon_([A-Za-z\d]{5})_(?:(\d+)_(.+)|((?:text|link)\.html))$/;
const AFTER_NAME = /^_(LATE_|late_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/;

export const canvas: Download = (items, { knownIds }) => {
  const readings = items.map((item) => ({ item, splits: splitsOf(item.name) }));
  const sure = readings.flatMap(({ splits }) => (splits.length === 1 ? splits : []));
  const doubt = doubtGiven(sure, knownIds);
  const read = readings.flatMap(({ item, splits }) => {
    const split = splits.toSorted((a, b) => doubt(a) - doubt(b))[0];
    return split === undefined ? [] : [{ item, split }];
  });
  if (!isPlausible(read)) return { pieces: [] };
  // Where two downloads were unpacked into one folder, a file's later upload has the higher attachment id.
  const uploads = [...groupBy(read, ({ split }) => `${split.name}/${split.id}/${split.file}`).values()].map((group) =>
    group.sort((a, b) => Number(b.split.attachment) - Number(a.split.attachment)),
  );
  return {
    pieces: uploads.map(([{ item, split }]) => pieceOf(item, split)),
    own: uploads.flatMap(([, ...earlier]) => earlier.map(({ item }) => item)),
  };
};

/** `ada_2026_03_hw.zip` and `lab_1_1001_x.zip` fit the pattern too, but would make one student of a whole class. */
function isPlausible(read: readonly { item: Item; split: Split }[]): boolean {
  const distinct = (key: "id" | "name"): number => new Set(read.map(({ split }) => split[key])).size;
  const wholes = read.filter(({ item }) => item.kind === "folder" || isArchive(item.name));
  return distinct("name") < 2 * distinct("id") && wholes.length <= 2 * distinct("id") + 1;
}

function splitsOf(entry: string): Split[] {
  const splitFrom = (name: string, match: RegExpExecArray | null): Split[] => {
    if (match === null) return [];
    const [, late, id = "", attachment = "", file, page = ""] = match;
    return [{ name, late: late !== undefined, id, attachment, file: file ?? page }];
  };
  const anonymous = splitFrom("", ANONYMOUS.exec(entry));
  if (anonymous.length > 0) return anonymous;
  // Canvas writes names in lower case, which tells its files from most that people name.
  const splits = [...entry.matchAll(/_/g)]
    .flatMap(({ index }) => splitFrom(entry.slice(0, index), AFTER_NAME.exec(entry.slice(index))))
    .filter(({ name }) => name === name.toLowerCase() && !/[\s.]/.test(name));
  const flagged = splits.find(({ late }) => late);
  return flagged === undefined ? splits : [flagged];
}

/**
 * In `team_2_104_9004_x.zip` the user could be 2 or 104. A roster settles that. Without one, the ids of one
 * download have about the same number of digits, and seldom fewer than three.
 */
function doubtGiven(sure: readonly Split[], knownIds: ReadonlySet<string> | undefined): (split: Split) => number {
  const unlike = (key: "id" | "attachment"): ((split: Split) => number) => {
    const lengths = sure.map((split) => split[key].length).filter((length) => length > 0);
    const usual = lengths.sort((a, b) => a - b)[lengths.length >> 1];
    return ({ [key]: { length } }) =>
      length === 0 ? 0 : usual === undefined ? Math.max(3 - length, 0) : Math.abs(length - usual);
  };
  const [id, attachment] = [unlike("id"), unlike("attachment")];
  const seen = new Set(sure.map((split) => `${split.name}/${split.id}`));
  return (split) =>
    (seen.has(`${split.name}/${split.id}`) ? 0 : 1000) +
    (knownIds?.has(split.id) ? 0 : 100) +
    id(split) +
    attachment(split);
}

function pieceOf(item: Item, { name, late, id, attachment, file }: Split): Piece {
  const student = {
    id,
    ...(name === "" ? {} : { name }),
    late,
    // On the way back, Canvas takes the first two numbers between underscores for the ids.
    returnPrefix:
      name === "" ? item.name.slice(0, -file.length) : `${name.replace(/[\d_]/g, "") || "group"}_${id}_${attachment}_`,
  };
  const instead = attachment !== "" ? undefined : file === "text.html" ? "a text entry" : "a link";
  return { student, item, path: file, instead };
}
