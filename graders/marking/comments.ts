import { randomUUID } from "node:crypto";
import { decodeSaved } from "../files/encoding.ts";
import { hashData } from "../files/hash.ts";
import { notebookIn } from "../languages/table.ts";
import { UsageError } from "../model/errors.ts";
import { counted } from "../model/wording.ts";
import { cut, linesOf } from "../reports/text/visible.ts";
import { placeOf } from "../reports/wording.ts";
import { didYouMean } from "../spec/spelling.ts";
import type { Comment } from "../store/mark-records.ts";
import { commentsInForce, marksLogOf } from "../store/marks-log.ts";
import { workOf } from "../store/output.ts";
import { fingerprintOf, type StudentRecord, submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { keptSubmission } from "../store/submissions.ts";
import { withoutJunk } from "../submissions/archive.ts";
import { bytesIfKept, type Listed, type Listing, partsOf } from "../submissions/listing.ts";
import { listOf } from "../submissions/paths.ts";
import { withArchivesOpened } from "../submissions/same-work.ts";
import type { Changes } from "./changes.ts";
import { sharersOf } from "./mark-checker.ts";

/** With the `id` of a comment that stands, it is that comment's next version. */
export type GivenComment = Omit<Comment, "id" | "submission" | "removed"> & { readonly id?: string };

type Place = Pick<Comment, "file" | "cell" | "line" | "lastLine" | "code">;

const LONGEST_CODE = 800;

/** A group shares a comment, under one id. A member who already has this very version is left alone. */
export async function changesForComment(store: Store, record: StudentRecord, given: GivenComment): Promise<Changes> {
  const { id = randomUUID(), author, text, stock, deduction } = given;
  const place = await checkedPlace(store, record, given);
  if (text.trim() === "" || author.trim() === "") throw new UsageError("A comment needs a text and a marker.");
  return new Map(
    sharersOf(store, record).flatMap((member) => {
      const comment = { id, author, text, stock, deduction, ...place, submission: fingerprintOf(submissionOf(member)) };
      const hasIt = commentsInForce(marksLogOf(store, member.student)).some(
        ({ time: _time, run: _run, ...standing }) => hashData(standing) === hashData(comment),
      );
      return hasIt ? [] : [[member.student, { comments: [comment] }] as const];
    }),
  );
}

/** The place as it is stored, with the file's whole path in the submission. It throws if the work has no such place. */
export async function checkedPlace(
  store: Store,
  record: StudentRecord,
  { file, cell, line, lastLine }: Place,
): Promise<Place> {
  const { stored } = submissionOf(record);
  if (stored === undefined) throw new UsageError(`${record.student} has no work on record to comment on.`);
  const onLines = line !== undefined || lastLine !== undefined;
  const [first = 0, last = first] = [line, lastLine];
  if (onLines && (file === undefined || ![first, last].every(Number.isInteger) || first < 1 || last < first)) {
    throw new UsageError("A comment on lines needs a file, a first line from 1 up, and no last line before it.");
  }
  if (file === undefined && cell !== undefined) throw new UsageError("A comment on a cell needs a file.");
  if (file === undefined) return {};
  const found = await fileNamed(store, record, await withArchivesOpened(keptSubmission(store, stored).files), file);
  if (!onLines && cell === undefined) return { file: found.path };
  const within = { file: found.path, ...(cell !== undefined && { cell }) };
  const text = textIn(found, cell);
  if (text === undefined) throw new UsageError(`${found.path} cannot be read as text. Comment on the whole file.`);
  if (!onLines) return within;
  const lines = linesOf(text);
  const { length } = lines;
  if (last > length)
    throw new UsageError(`${placeOf(within)} has ${counted(length, "line")}, so it has no line ${last}.`);
  const code = cut(lines.slice(first - 1, last).join("\n"), LONGEST_CODE);
  return { ...within, line: first, ...(last > first && { lastLine: last }), code };
}

/** What the lines of a comment count in: one cell of a notebook, or the whole of any other file. */
function textIn(file: Listed, cell: number | undefined): string | undefined {
  const bytes = bytesIfKept(file);
  const notebook = bytes && notebookIn(file.path, bytes);
  if (notebook === undefined || !("cells" in notebook)) {
    if (cell !== undefined) throw new UsageError(`${file.path} cannot be read as a notebook, so it has no cells.`);
    return bytes && decodeSaved(bytes)?.text;
  }
  const has = `${file.path} is a notebook of ${counted(notebook.cells.length, "cell")}`;
  if (cell === undefined) throw new UsageError(`${has}. Say which cell the lines are in.`);
  const found = notebook.cells.find(({ number }) => number === cell);
  if (found === undefined) throw new UsageError(`${has}, so it has no cell ${cell}.`);
  return found.source;
}

/** By its path as handed in, by the name that it was graded under, or by an end of its path that no other file has. */
async function fileNamed(store: Store, record: StudentRecord, files: Listing, typed: string): Promise<Listed> {
  const name = partsOf(typed).join("/");
  const at = (path: string | undefined): Listed | undefined => files.find((file) => file.path === path);
  const known = at(name) ?? at((await workOf(store, record))?.origins[name]);
  if (known !== undefined) return known;
  const own = withoutJunk(files);
  const ending = own.filter(({ path }) => path.endsWith(`/${name}`));
  if (ending[0] !== undefined && ending.length === 1) return ending[0];
  const paths = (ending.length > 0 ? ending : own).map(({ path }) => path);
  throw new UsageError(
    ending.length > 0
      ? `${record.student} handed in more than one ${typed}. Name one of ${listOf(paths, 12)}.`
      : `${record.student} handed in no ${typed}.${didYouMean(name, paths) || ` Their files: ${listOf(paths, 12) || "none"}.`}`,
  );
}

/** Taking away a comment that was taken away already is no error. */
export function changesForCommentRemoval(store: Store, record: StudentRecord, id: string, author: string): Changes {
  if (!marksLogOf(store, record.student).comments.some((comment) => comment.id === id)) {
    throw new UsageError(`${record.student} has no comment ${id}.`);
  }
  return new Map(
    sharersOf(store, record).flatMap(({ student }) => {
      const comment = commentsInForce(marksLogOf(store, student)).find((each) => each.id === id);
      return comment ? [[student, { comments: [{ ...comment, author, removed: true }] }] as const] : [];
    }),
  );
}
