import { isArchive, unpack } from "./archive.ts";
import type { Piece } from "./downloads/download.ts";
import { takeInFrom } from "./intake.ts";
import { isJunk } from "./junk.ts";
import type { Budget } from "./limits.ts";
import { type Listing, moved, named } from "./listing.ts";
import { groupBy, inOrder, listOf, nameOf } from "./paths.ts";
import type { Class, ClassEntry, Submission } from "./student.ts";

/** Gathers a download's pieces by student, and takes each student's latest attempt. */
export function entriesOf(pieces: readonly Piece[], format: Class["format"]): ClassEntry[] {
  const lms = format === "folder" || format === "pattern" || format === "git" ? {} : { lms: format };
  return [...groupBy(pieces, ({ student }) => safeId(student.id))]
    .sort(([a], [b]) => inOrder(a, b))
    .map(([id, own]) => {
      const attempts = [...groupBy(own, ({ student }) => student.submitted ?? "").values()].sort(
        ([a], [b]) => instantOf(b) - instantOf(a),
      );
      const latest = attempts[0] ?? own;
      const { student, item } = latest.find(({ instead }) => instead === undefined) ?? latest[0];
      return {
        student: { ...student, ...lms, id, source: item.name },
        submission: clashIn(own, latest) ?? submissionOf(latest, attempts.length, format === "canvas"),
      };
    });
}

/** An id names files in the output folder. */
export function safeId(id: string): string {
  return /^\.*$/.test(id) ? `_${id}` : id.replace(/[\\/\p{Cc}]/gu, "_");
}

/** Times with no zone are on one clock, so any zone puts them in order. */
export function instantOf({ student: { submitted } }: Pick<Piece, "student">): number {
  return submitted === undefined ? 0 : Date.parse(submitted.length > 19 ? submitted : `${submitted}Z`);
}

function clashIn(all: readonly Piece[], latest: readonly Piece[]): Submission | undefined {
  const people = [
    ...groupBy(
      all.filter(({ student }) => student.name !== undefined),
      ({ student }) => `${student.id}/${student.name}`,
    ).values(),
  ].map(([first]) => first);
  const wholes = latest.filter(({ path, instead }) => path === "" && instead === undefined);
  const clash = [people, wholes].find((pieces) => pieces.length > 1);
  if (clash === undefined) return undefined;
  const names = listOf(clash.map(({ item }) => item.name + (item.kind === "folder" ? "/" : "")));
  return { kind: "held", reason: `${names} have the same student id. Remove or rename all but one.` };
}

function submissionOf(pieces: readonly Piece[], attempts: number, numberedByLms: boolean): Submission {
  const handed = pieces.filter(({ instead }) => instead === undefined);
  const [first] = handed;
  if (first === undefined) {
    const what = listOf([...new Set(pieces.flatMap(({ instead }) => instead ?? []))]);
    const subject = attempts > 1 ? `The latest of ${attempts} attempts` : "The submission";
    return { kind: "no-files", reason: `${subject} has no files, only ${what}.` };
  }
  const whole = first.path === "" && first.item.kind === "file";
  const packed = whole && isArchive(first.item.name);
  const list = async (budget: Budget): Promise<Listing> =>
    (await Promise.all(handed.map((piece) => filesOf(piece, budget)))).flat();
  const lone = whole && !packed;
  const source = { list, packed, numberedByLms, anyName: lone, namedByStaff: lone, ...(attempts > 1 && { attempts }) };
  return { kind: "files", takeIn: (assignment, onListed) => takeInFrom(source, assignment, onListed) };
}

async function filesOf({ item, path }: Piece, budget: Budget): Promise<Listing> {
  if (item.kind === "folder") return item.list(budget).map((f) => (path === "" ? f : moved(f, `${path}/${f.path}`)));
  if (path === "" && isArchive(item.name)) return unpack(item.name, item.bytes(), budget);
  const file = named(path === "" ? nameOf(item.name) : path, item.file);
  return isJunk(file.path) ? [] : [file];
}
