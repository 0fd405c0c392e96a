import { readFileSync, rmSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { isPartial, namesIn, readEnds, writeAtomically } from "../files/disk.ts";
import { listOf } from "../submissions/paths.ts";
import { RESULT_START, resultIn } from "./format.ts";
import { COPIED_FOLDERS, type OutputPaths } from "./paths.ts";
import type { Store } from "./store.ts";

const MOST_NAMED = 5;

/**
 * Puts back each damaged file of `record/` from its other copy, and clears away damaged results and pages, which the
 * run then writes again. Gives lines for staff. Only the folder's grader may call it, in a turn.
 */
export function mend(store: Store): string[] {
  const { paths, files } = store;
  const copied = copiedFiles(paths);
  // A file that is cut short differs from its copy in size. Other damage is found by the checksum, on being read.
  const suspects = copied.filter((path) => !sizeOf(path) || sizeOf(path) !== sizeOf(paths.copyOf(path)));
  const derived = store.holdsGrades ? damagedDerivedFiles(store) : [];
  const { restored, lost } = restore(store, [...suspects, ...files.damaged]);
  for (const path of derived) files.remove(path);
  return report(store, [...restored, ...derived], lost);
}

/** The same for the files that were found damaged while the class was graded. */
export function mendWhatWasRead(store: Store): string[] {
  const { restored, lost } = restore(store, [...store.files.damaged]);
  return report(store, restored, lost);
}

/** Removes the half-written files of a writer that was killed. Nobody else may be writing. */
export function removePartialFiles({ paths: { root, record, copies }, files }: Store): void {
  if (files.dry) return;
  const inRecord = [record, copies].flatMap((top) => [top, ...foldersBelow(top)]);
  for (const folder of [root, ...["results", "feedback", "staff"].map((name) => join(root, name)), ...inRecord]) {
    for (const name of namesIn(folder)) if (isPartial(name)) rmSync(join(folder, name), { force: true });
  }
}

function restore({ paths, files }: Store, suspects: readonly string[]): { restored: string[]; lost: string[] } {
  const restored = [...files.mended];
  const lost: string[] = [];
  for (const path of new Set(suspects)) {
    if (files.inMemory.has(path) || path === paths.classList || !files.exists(path)) continue;
    const copy = paths.copyOf(path);
    const [first, second] = [files.ifWhole(path, path), files.ifWhole(path, copy)];
    const whole = first ?? second;
    if (whole === undefined) lost.push(path);
    else if (!files.dry) writeAtomically(first ? copy : path, whole, { flush: true });
    // Two whole copies differ if a writer was killed between them, which is no damage.
    if (whole && (!first || files.damaged.has(path))) restored.push(path);
    else if (first && !second) restored.push(copy);
  }
  files.damaged.clear();
  files.mended.clear();
  // What people typed must go on being missed if it is lost. Anything else is made again, or done without.
  const isTyped = (path: string): boolean =>
    ["marks", "marking"].some((name) => path.startsWith(join(paths.record, name, sep)));
  for (const path of lost) if (!isTyped(path)) files.remove(path);
  return { restored, lost };
}

/** A page or result is judged by how it ends: a power cut leaves it short, or with zeros for its last blocks. */
function damagedDerivedFiles(store: Store): string[] {
  const { paths, files } = store;
  const stems = store.records().map(({ student }) => store.stem(student));
  // A run that is unfinished has yet to write some of them.
  const mayBeMissing = store.lastRun.finished === undefined;
  const damaged = (path: string, isWhole: (start: string, end: string) => boolean): string[] => {
    const ends = readEnds(path, RESULT_START.length);
    return (ends === undefined ? mayBeMissing : isWhole(...ends)) ? [] : [path];
  };
  const page = (path: string): string[] => damaged(path, (_, end) => end.endsWith("</html>\n"));
  const result = (path: string): string[] =>
    damaged(path, (start, end) =>
      start === RESULT_START ? end.endsWith("\n}\n") : !!resultIn(readFileSync(path), path),
    );
  const hasEveryRow = (): boolean => readFileSync(paths.grades, "latin1").split("\n").length > stems.length + 1;
  return [
    ...(files.exists(paths.classList) && !files.ifWhole(paths.classList, paths.classList) ? [paths.classList] : []),
    ...damaged(paths.grades, (_, end) => end.endsWith("\n") && (mayBeMissing || hasEveryRow())),
    ...page(paths.index),
    ...stems.flatMap((stem) => [
      ...result(paths.result(stem)),
      ...page(paths.feedback(stem)),
      ...page(paths.staffPage(stem)),
    ]),
  ];
}

function copiedFiles(paths: OutputPaths): string[] {
  const below = (top: string): string[] =>
    foldersBelow(top).flatMap((folder) => {
      const names = folder === join(top, "replaced") ? [] : namesIn(folder);
      return names
        .filter((name) => !name.startsWith("."))
        .map((name) => join(paths.record, relative(top, folder), name));
    });
  return [...new Set([paths.manifest, ...below(paths.record), ...below(paths.copies)])];
}

function foldersBelow(top: string): string[] {
  const replaced = join(top, "replaced");
  return [...COPIED_FOLDERS.map((name) => join(top, name)), ...namesIn(replaced).map((run) => join(replaced, run))];
}

function sizeOf(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.size;
}

function report({ paths, files }: Store, mended: readonly string[], lost: readonly string[]): string[] {
  const named = (all: readonly string[]): string =>
    listOf(
      all.map((path) => relative(paths.root, path)),
      MOST_NAMED,
    );
  const verb = files.dry ? "Would mend" : "Mended";
  return [
    ...(mended.length > 0 ? [`${verb} what was damaged or missing: ${named(mended)}.`] : []),
    ...(lost.length > 0
      ? [
          `Damaged in both copies: ${named(lost)}. Grading makes again what it can, and names any student whom it cannot grade.`,
        ]
      : []),
  ];
}
