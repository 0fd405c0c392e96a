// A student's files and checks, as the app shows them.

import { renderToString } from "preact-render-to-string";
import { beforeChoice } from "../batch/chosen-version.ts";
import { isBinary } from "../files/text.ts";
import { type Mask, maskedData } from "../marking/anonymous.ts";
import type { MarkedStudent } from "../marking/marking.ts";
import { checksOf } from "../model/assignment.ts";
import type { Observation } from "../model/observation.ts";
import type { CheckResult } from "../model/result.ts";
import { Evidence } from "../reports/pages/student.tsx";
import { Comment, Explanation } from "../reports/pages/verdict.tsx";
import { visible } from "../reports/text/visible.ts";
import { fullTitle, type KeyedCheck, keyedChecksOf } from "../reports/wording.ts";
import { shownWork } from "../rescoring/shown-work.ts";
import { observationsOf } from "../store/observations.ts";
import { workOf } from "../store/output.ts";
import { type StudentRecord, submissionOf } from "../store/record.ts";
import { commonFolder, folderOf } from "../submissions/paths.ts";
import { shownVersions } from "./held-work.tsx";
import { isBlindTo } from "./overview.ts";
import type { ShownCheck, WorkContent } from "./protocol.ts";
import { Refusal } from "./refusal.ts";
import type { ServedClass, ServedWork, Viewer } from "./served-class.ts";
import { shownFile } from "./shown-file.tsx";

const MOST_LINES = 60;

export async function workContentOf(
  served: ServedClass,
  viewer: Viewer,
  work: ServedWork,
  { record, result, submission: fingerprint }: MarkedStudent,
): Promise<WorkContent> {
  const { store, starter } = served;
  const [assignment, submission, mask] = [
    store.assignment(record.assignment),
    submissionOf(record),
    served.maskOf(work),
  ];
  const { files = new Map(), origins = {}, leftOut = [] } = await handedIn(served, record);
  const wrapper = commonFolder([...files.keys(), ...leftOut].map(folderOf));
  const nameOf = (path: string): string => visible(mask.path(path.slice(wrapper.length)));
  const gradedAs = new Map(Object.entries(origins).map(([name, path]) => [path, name]));
  const shown = [...files].map(async ([path, bytes]) => ({
    ...{ id: served.fileId(path), name: nameOf(path) },
    ...(await shownFile({ path, bytes, gradedAs: gradedAs.get(path) ?? path, starter, mask })),
  }));

  const observations = submission.kind === "work" ? observationsOf(store, submission) : {};
  const keeps = new Map(checksOf(assignment).map(({ key, keep }) => [key, keep]));
  const isBlind = isBlindTo(served, work, viewer.name);
  const shownCheck = (keyed: KeyedCheck): ShownCheck => {
    const {
      key,
      check: { status, location },
    } = keyed;
    const [check, observed] = [maskedCheck(keyed.check, mask), observations[key]];
    const html = renderToString(
      <>
        {status !== "passed" && <Explanation check={check} most={MOST_LINES} />}
        {!isBlind && <Comment text={check.comment} />}
        {observed?.kind === "observed" && (
          <Evidence
            keyed={keyed}
            observation={maskedObservation(observed.observation, mask)}
            keep={keeps.get(key) ?? []}
          />
        )}
      </>,
    );
    const path = location && (Object.hasOwn(origins, location.file) ? origins[location.file] : location.file);
    const place = path !== undefined && files.has(path) ? { ...location, file: served.fileId(path) } : undefined;
    return { key, status, html, place, title: visible(fullTitle(keyed)) };
  };
  const all = keyedChecksOf(result);
  const hasMark = ({ key }: KeyedCheck): boolean => work.tasks.some(({ item }) => item === key);
  const telling = all.filter((each) => each.check.status !== "passed" || keeps.get(each.key)?.length || hasMark(each));
  return {
    files: await Promise.all(shown),
    language: assignment.toolchain.language,
    leftOut: leftOut.map(nameOf),
    checks: telling.map(shownCheck),
    passed: all.filter(({ check }) => check.status === "passed").length,
    checkCount: all.length,
    versions: viewer.isInstructor ? await shownVersions(served, record, mask) : undefined,
    isChosenVersion: viewer.isInstructor && beforeChoice(fingerprint) !== fingerprint,
  };
}

export async function pathOfFile(served: ServedClass, record: StudentRecord, id: string): Promise<string> {
  const { files = new Map<string, Uint8Array>() } = await handedIn(served, record);
  const path = [...files.keys()].find((each) => served.fileId(each) === id);
  if (path === undefined) throw new Refusal(404, "The work has no such file.");
  return path;
}

export function maskedCheck(check: CheckResult, mask: Mask): CheckResult {
  const { status, cause, difference, location } = check;
  const masked = maskedData(check, mask);
  // A mask moves the columns after it.
  const isMoved =
    masked.difference?.actual !== difference?.actual || masked.difference?.expected !== difference?.expected;
  return {
    ...{ ...masked, status, cause, location: location && { ...location, file: mask.path(location.file) } },
    ...(masked.difference && isMoved && { difference: { ...masked.difference, column: undefined } }),
  };
}

function maskedObservation({ files, ...rest }: Observation, mask: Mask): Observation {
  const masked = Object.entries(files).map(([name, text]) => [
    mask.path(name),
    isBinary(text) ? text : mask.text(text),
  ]);
  return { ...maskedData(rest, mask), files: Object.fromEntries(masked) };
}

async function handedIn({ store }: ServedClass, record: StudentRecord) {
  return (await shownWork(store, record, await workOf(store, record))).staff;
}
