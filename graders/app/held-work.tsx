// A submission that is held because it has two versions of the work: their difference, and the choice between them.

import { renderToString } from "preact-render-to-string";
import { chooseVersion } from "../batch/choose-version.ts";
import { beforeChoice, leftOutOf } from "../batch/chosen-version.ts";
import { decodeSaved } from "../files/encoding.ts";
import type { Mask } from "../marking/anonymous.ts";
import { type Version, versionsOf } from "../marking/versions.ts";
import { Listing } from "../reports/pages/verdict.tsx";
import { diffRows } from "../reports/text/lines.ts";
import { visible } from "../reports/text/visible.ts";
import { recordOf } from "../store/directory.ts";
import { isBeingGraded } from "../store/lock.ts";
import { fingerprintOf, type StudentRecord, submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { keptSubmission, keptWork } from "../store/submissions.ts";
import { withoutJunk } from "../submissions/archive.ts";
import { bytesIfKept, type Listed } from "../submissions/listing.ts";
import { isPartOf } from "../submissions/paths.ts";
import { contentKeyOf, withArchivesOpened } from "../submissions/same-work.ts";
import type { Versions } from "./protocol.ts";
import { Refusal } from "./refusal.ts";
import type { ServedClass, ServedWork, Viewer } from "./served-class.ts";

const MOST_FILES = 20;
const MOST_LINES = 400;
const MOST_EDITS = 1000;
const LARGEST_FILE = 512 * 1024;

export async function shownVersions(
  { store }: ServedClass,
  record: StudentRecord,
  mask: Mask,
): Promise<Versions | undefined> {
  const [a, b] = (await versionsIn(store, record)) ?? [];
  if (a === undefined || b === undefined) return undefined;
  const nameOf = (path: string): string => visible(mask.path(path));
  const textOf = (file: Listed): string => {
    const bytes = bytesIfKept(file, LARGEST_FILE);
    return mask.text((bytes && decodeSaved(bytes)?.text) ?? `${file.size()} bytes that cannot be shown`);
  };
  const differences = [...new Set([...a.files.keys(), ...b.files.keys()])].sort().flatMap((name) => {
    const [one, other] = [a.files.get(name), b.files.get(name)];
    if (one === undefined || other === undefined) {
      return [
        <p>
          Only in {one ? "A" : "B"}: {nameOf((one ?? other)?.path ?? name)}
        </p>,
      ];
    }
    if (contentKeyOf(one) === contentKeyOf(other)) return [];
    const rows = diffRows({ expected: textOf(one), actual: textOf(other) }, MOST_LINES, MOST_EDITS);
    return [<Listing label={`− A: ${nameOf(one.path)}    + B: ${nameOf(other.path)}`} rows={rows} />];
  });
  const more = differences.length > MOST_FILES && <p>{differences.length - MOST_FILES} more files differ.</p>;
  return {
    names: [nameOf(a.part), nameOf(b.part)],
    difference: renderToString(
      <>
        {differences.slice(0, MOST_FILES)}
        {more}
      </>,
    ),
  };
}

/** `side` is the version to grade, `a` or `b`, or else `neither`, which takes every choice back. */
export async function chooseSide(
  served: ServedClass,
  viewer: Viewer,
  { student }: ServedWork,
  submission: string,
  side: string,
): Promise<void> {
  const { store } = served;
  const record = recordOf(store, student);
  if (isBeingGraded(store.paths)) throw new Refusal(409, "The class is being graded. Choose when that has finished.");
  const meant = side === "neither" ? beforeChoice : String;
  if (meant(submission) !== meant(fingerprintOf(submissionOf(record))))
    throw new Refusal(409, "The work has changed. Open it again.");
  const dropped = (await versionsIn(store, record))?.[["b", "a"].indexOf(side)];
  if (dropped === undefined && side !== "neither") throw new Refusal(400, "The work has no such version.");
  const leftOut = dropped ? [...leftOutOf(store, student, submission), dropped.part] : [];
  await chooseVersion(store.folder, student, leftOut, viewer.name);
  await served.refresh();
}

async function versionsIn(store: Store, record: StudentRecord): Promise<readonly [Version, Version] | undefined> {
  const { kind, stored } = submissionOf(record);
  if (kind !== "held" || stored === undefined) return undefined;
  const intake = await keptWork(store, stored, store.assignment(record.assignment));
  if (intake.kind !== "held" || intake.between === undefined) return undefined;
  const { files, packaging } = keptSubmission(store, stored);
  const all = withoutJunk(await withArchivesOpened(files));
  return versionsOf(
    all.filter(({ path }) => !packaging.leftOut?.some((part) => isPartOf(path, part))),
    intake.between,
  );
}
