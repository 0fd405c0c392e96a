import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { isFile, namesIn, readIfThere } from "../../files/disk.ts";
import { hashBytes, hashData } from "../../files/hash.ts";
import type { Assignment } from "../../model/assignment.ts";
import { readDecisions } from "../decisions-text.ts";
import { lostError, type RecordFiles } from "../files.ts";
import { decode, encode } from "../format.ts";
import { GIVEN_KINDS, lastOf, type Manifest, type Run, type StoredSubmission, type StudentRecord } from "../record.ts";
import { stemsFor } from "../stems.ts";
import type { StoredFiles } from "../stored-files.ts";
import { marksLogsFrom } from "./marks.ts";
import type { Format1Reader, OldManifest, OldRecord, OldSnapshot, OldSubmission, OldWork } from "./read.ts";

/**
 * Every file that the folder has in today's format, by path, with the manifest last. Each is made when it is asked for.
 * A file that an earlier attempt converted in place is taken as it is, and one that is damaged is left out.
 */
export function convertFormat1(files: RecordFiles, old: Format1Reader): ReadonlyMap<string, () => Buffer | undefined> {
  const { paths } = files;
  const converted = new Map<string, () => Buffer | undefined>();
  const pathsIn = (folder: string): string[] =>
    namesIn(folder).flatMap((name) => (name.startsWith(".") ? [] : join(folder, name)));
  const convert = <T>(from: string, to: string, change: (data: T) => object): Buffer | undefined => {
    const done = files.ifWhole(to, to);
    const data = done ? undefined : old.json<T>(from);
    return done ?? (data && encode(change(data)));
  };

  const assignments = pathsIn(join(paths.record, "assignments"));
  for (const path of [...assignments, ...pathsIn(join(paths.record, "observations"))]) {
    converted.set(path, () => convert<object>(path, path, (data) => data));
  }
  for (const path of pathsIn(old.work)) {
    const to = paths.submission(basename(path, ".json"));
    converted.set(to, () => convert(path, to, storedFilesOf));
  }
  for (const path of pathsIn(join(paths.record, "replaced")).flatMap(pathsIn)) {
    converted.set(path, () => files.ifWhole(path, path));
  }

  const students = pathsIn(paths.students);
  const anyFormat = <T>(path: string): T | undefined => {
    const done = files.ifWhole(path, path);
    return done ? decode<T>(done) : old.json<T>(path);
  };
  const manifest =
    old.json<OldManifest>(paths.manifest) ?? guessedManifest(files, old, assignments, students, anyFormat);
  const stems = new Map<string, string>();
  for (const path of students) {
    const bytes = convert<OldRecord>(path, path, (record) => recordFrom(record, manifest));
    converted.set(path, () => bytes);
    if (bytes) stems.set(decode<StudentRecord>(bytes).student, basename(path, ".json"));
  }

  const snapshots = manifest.runs.map(
    ({ finished }) => finished && old.json<OldSnapshot>(paths.snapshot(finished.staff)),
  );
  for (const [student, log] of marksLogsFrom(manifest.runs, snapshots, old.json<OldSnapshot>(old.marks)?.marks)) {
    const stem = stems.get(student) ?? stemsFor(student).find((each) => old.damaged.has(paths.student(each)));
    if (stem !== undefined) converted.set(paths.marks(stem), () => encode(log));
  }
  const allowancesToday = old.json<OldSnapshot>(old.allowances)?.allowances ?? [];
  const runs = manifest.runs.map(({ finished, ...run }, index): Run => {
    const { allowances, decisions } = snapshots[index] ?? {
      allowances: allowancesToday,
      decisions: readDecisions(files),
    };
    const snapshot = hashData({ allowances, decisions });
    converted.set(paths.snapshot(snapshot), () => encode({ allowances, decisions }));
    return { ...run, snapshot, finished: finished && { at: finished.at, summary: finished.summary } };
  });

  const given = Object.entries(manifest.settings.given ?? {}).map(([kind, path]) => {
    const bytes = readIfThere(join(paths.given, `${kind}.csv`));
    const hash = hashBytes(bytes ?? "");
    converted.set(paths.givenFile(hash), () => bytes);
    return [kind, { path, hash }];
  });
  const settings = { ...manifest.settings, given: Object.fromEntries(given) };
  return converted.set(paths.manifest, () => encode({ ...manifest, settings, runs } satisfies Manifest));
}

function recordFrom(record: OldRecord, { runs }: OldManifest): StudentRecord {
  // An unfinished regrade has reached this student only if it gave them a revision.
  const run =
    runs.findLast(({ number, finished }) => finished || number === lastOf(record.history).run) ?? lastOf(runs);
  const submissions = record.submissions.map((each) => submissionFrom(each, record.listed.source));
  return { ...record, assignment: run.assignment, submissions };
}

function submissionFrom({ time, late, ...old }: OldSubmission, file: string | undefined): StoredSubmission {
  const origin = { file, time, late };
  if (old.kind !== "work") return { ...old, origin };
  const { work, checks, ...rest } = old;
  const named = Object.entries(checks).map(([key, id]) => [
    key,
    typeof id === "string" ? { kind: "observed", id } : id,
  ]);
  return { ...rest, origin, stored: work, checks: Object.fromEntries(named) };
}

function storedFilesOf({ files, folder, blobs, origins, misnamed, missing, notes }: OldWork): StoredFiles {
  const laidOut = new Set(folder.flat());
  const all = [...folder, ...files.filter(([path, hash]) => !laidOut.has(path) && !laidOut.has(hash))];
  return {
    files: all.map(([path, hash]) => {
      const base64 = blobs[hash] ?? "";
      return { path, size: Buffer.byteLength(base64, "base64"), hash, base64 };
    }),
    packaging: {},
    gradedOnly: { origins, misnamed, missing, notes },
  };
}

/** In place of a damaged manifest: one run, with the newest assignment, and the sheets that have copies. */
function guessedManifest(
  { paths }: RecordFiles,
  old: Format1Reader,
  assignments: readonly string[],
  students: readonly string[],
  read: <T>(path: string) => T | undefined,
): OldManifest {
  const [newest] = assignments.toSorted((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  const id = newest && read<Assignment>(newest)?.id;
  if (!newest || !id) throw lostError(paths.manifest);
  const number = Math.max(1, ...students.map((path) => read<OldRecord>(path)?.history.at(-1)?.run ?? 1));
  const at = statSync(paths.manifest).mtime.toISOString();
  const finished = { at, staff: "", summary: "the list of runs up to here was lost" };
  const given = GIVEN_KINDS.filter((kind) => isFile(old.given(kind))).map((kind) => [kind, old.given(kind)]);
  return {
    assignment: id,
    settings: { given: Object.fromEntries(given) },
    runs: [{ number, command: "grade", started: at, assignment: basename(newest, ".json"), finished }],
  };
}
