import { checkNamed } from "../marking/decide.ts";
import { indented } from "../marking/groups-text.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Observations } from "../model/observation.ts";
import type { Environment, Result } from "../model/result.ts";
import { counted, studentLabel } from "../model/wording.ts";
import type { Work } from "../model/work.ts";
import type { Row } from "../reports/explain.ts";
import { outcomesOf, secondOpinionsSentence } from "../reports/second-opinions.ts";
import { printRows } from "../reports/terminal.ts";
import { visible } from "../reports/text/visible.ts";
import { commitSentence, pointsOf, signed } from "../reports/wording.ts";
import { gradeText } from "../rescoring/moves.ts";
import { recordOf } from "../store/directory.ts";
import { observationsOf } from "../store/observations.ts";
import { whyUnfinished, workOf } from "../store/output.ts";
import { type StudentRecord, submissionOf } from "../store/record.ts";
import { Store } from "../store/store.ts";
import { checkRows } from "./explain-check.ts";
import { staffLines } from "./explain-staff.ts";
import { runText } from "./history.ts";
import type { Replay } from "./replay.ts";

/** How one student's grade came about, for staff: hidden checks are shown too. With `key`, one check in full. */
export async function renderExplanation(
  folder: string,
  id: string,
  key: string | undefined,
  colour: boolean,
): Promise<string> {
  const store = new Store(folder);
  const unfinished = whyUnfinished(store);
  const record = recordOf(store, id);
  const { student } = record;
  const [assignment, result, submission] = [
    store.assignment(record.assignment),
    store.result(student),
    submissionOf(record),
  ];
  const only = key && checkNamed(assignment, key).key;
  const who = studentLabel(result);
  const standing =
    result.state === "graded" ? `${result.score} of ${counted(result.maxScore, "point")}` : gradeText(result);
  const head = section(`${result.title}: ${who}`, [`Result: ${standing}`, result.reason, ...record.flags, unfinished]);
  const rubric = rubricRows(
    assignment,
    submission.kind === "work" ? observationsOf(store, submission) : {},
    result,
    only,
  );
  const whole = [
    ...section("Submission", submissionLines(record, await workOf(store, record), result)),
    ...section("Graded with", result.environment ? [environmentText(result.environment)] : []),
    ...rubric,
    ...section(
      "Adjustments",
      result.adjustments.map(
        ({ points, reason, marker }) => `${signed(points)}  ${reason}${marker ? ` (${marker})` : ""}`,
      ),
    ),
    ...section("Marks from staff", staffLines(store, record)),
    ...section("History", historyLines(store, record)),
  ];
  return printRows([...head, ...(only ? rubric : whole)], colour);
}

export function renderReplay(
  { check, observed, environment, verdict, recorded, same }: Replay,
  colour: boolean,
): string {
  const comparison = same
    ? "The program did just what is on record."
    : `The program did something else than is on record, where the verdict is ${recorded?.status}.`;
  return printRows(
    [
      ...section(`Replayed with ${environmentText(environment)}`, [comparison, "The record is unchanged."]),
      ...checkRows({ check, verdict: verdict ?? { status: "error" }, observed, whole: true }),
    ],
    colour,
  );
}

function rubricRows(
  assignment: Assignment,
  observations: Observations,
  result: Result,
  only: string | undefined,
): Row[] {
  const checks = new Map(checksOf(assignment).map((check) => [check.key, check]));
  return result.rubric.flatMap((line): Row[] => {
    const rows = line.checks.flatMap((verdict) => {
      const check = checks.get(`${line.id}/${verdict.id}`);
      if (check === undefined || (only ?? check.key) !== check.key) return [];
      return checkRows({ check, verdict, observed: observations[check.key], whole: only !== undefined });
    });
    if (only !== undefined) return rows;
    const overruled = !line.manual && line.score !== null && line.score !== line.autoScore;
    const title = `${line.id}${line.title === line.id ? "" : `: ${line.title}`}  ${pointsOf(line)}${overruled ? ` (the checks gave ${line.autoScore})` : ""}`;
    return [[["strong", visible(title)]], ...indented([...plain(line.comment?.split("\n") ?? []), ...rows], 2), []];
  });
}

function submissionLines(record: StudentRecord, work: Work | undefined, result: Result): (string | undefined)[] {
  const { rosterId, group } = record.listed;
  const { file, time, late, commit } = submissionOf(record).origin;
  const files = [...(work?.files ?? [])].map(([name, bytes]) => {
    const origin = work?.origins[name] ?? name;
    return `File: ${name}, ${counted(bytes.length, "byte")}${origin === name ? "" : `, from ${origin}`}`;
  });
  return [
    rosterId && `On the roster: ${rosterId}`,
    file && `From: ${file}`,
    commit && commitSentence(commit),
    group && `Group: ${group}`,
    time && !commit ? `Handed in, by the LMS: ${time}` : late ? "Flagged as late by the LMS." : undefined,
    result.daysLate === undefined ? undefined : `Days late: ${result.daysLate}`,
    ...files,
    ...(work?.missing ?? []).map((name) => `Missing: ${name}`),
    secondOpinionsSentence(outcomesOf(result)),
    ...result.notes.map((note) => `Note: ${note}`),
  ];
}

function environmentText({ goldstar, sandbox, tools }: Environment): string {
  const versions = Object.entries(tools).map(([tool, version]) => `${tool} ${version}`);
  return [`Goldstar ${goldstar}`, ...versions, `sandbox level ${sandbox}`].join(", ");
}

function historyLines(store: Store, { history }: StudentRecord): string[] {
  const { runs } = store.manifest;
  return history.flatMap((revision) => {
    const run = runs.find(({ number }) => number === revision.run);
    return [
      `${run ? runText(run) : `Run ${revision.run}`}  ${gradeText(revision)}`,
      ...revision.why.map((why) => `    ${why}`),
    ];
  });
}

function section(title: string, lines: readonly (string | undefined)[]): Row[] {
  const rows = plain(lines);
  return rows.length === 0 ? [] : [[["strong", visible(title)]], ...indented(rows, 2), []];
}

function plain(lines: readonly (string | undefined)[]): Row[] {
  return lines.flatMap((line): Row[] => (line ? [[["plain", visible(line)]]] : []));
}
