import { checkNamed } from "../marking/decide.ts";
import { indented } from "../marking/groups-text.ts";
import { checksOf } from "../model/assignment.ts";
import type { Environment, Result } from "../model/result.ts";
import { counted } from "../model/wording.ts";
import type { Work } from "../model/work.ts";
import type { Row } from "../reports/explain.ts";
import { printRows } from "../reports/terminal.ts";
import { visible } from "../reports/text/visible.ts";
import { pointsOf, signed } from "../reports/wording.ts";
import { standingText } from "../rescoring/moves.ts";
import { manifestOf, type Output, openOutput } from "../store/output.ts";
import { type StudentRecord, submissionOf } from "../store/record.ts";
import { readStaff } from "../store/staff.ts";
import { Store } from "../store/store.ts";
import { checkRows } from "./explain-check.ts";
import { runText } from "./history.ts";
import type { Replay } from "./replay.ts";

/** How one student's grade came about, for staff: hidden checks are shown too. With `key`, one check in full. */
export function renderExplanation(folder: string, student: string, key: string | undefined, colour: boolean): string {
  const output = openOutput(folder);
  const store = new Store(folder);
  const [record, result] = [output.record(student), output.result(student)];
  const only = key && checkNamed(output.assignment, key).key;
  const who = result.name === undefined ? student : `${student} (${result.name})`;
  const standing =
    result.state === "graded" ? `${result.score} of ${counted(result.maxScore, "point")}` : standingText(result);
  const head = section(`${result.title}: ${who}`, [
    `Result: ${standing}`,
    result.reason,
    ...record.flags,
    output.unfinished,
  ]);
  const rubric = rubricRows(output, result, only);
  const whole = [
    ...section("Submission", submissionLines(record, output.work(student), result)),
    ...section("Graded with", result.environment ? [environmentText(result.environment)] : []),
    ...rubric,
    ...section(
      "Adjustments",
      result.adjustments.map(
        ({ points, reason, author }) => `${signed(points)}  ${reason}${author ? ` (${author})` : ""}`,
      ),
    ),
    ...section("Marks from staff", markLines(store, student)),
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

function rubricRows(output: Output, result: Result, only: string | undefined): Row[] {
  const checks = new Map(checksOf(output.assignment).map((check) => [check.key, check]));
  const observations = output.observations(result.student);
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
  const { source, group } = record.listed;
  const { time, late } = submissionOf(record);
  const files = [...(work?.files ?? [])].map(([name, bytes]) => {
    const origin = work?.origins[name] ?? name;
    return `File: ${name}, ${counted(bytes.length, "byte")}${origin === name ? "" : `, from ${origin}`}`;
  });
  return [
    source && `From: ${source}`,
    group && `Group: ${group}`,
    time ? `Handed in, by the LMS: ${time}` : late ? "Flagged as late by the LMS." : undefined,
    result.daysLate === undefined ? undefined : `Days late: ${result.daysLate}`,
    ...files,
    ...(work?.missing ?? []).map((name) => `Missing: ${name}`),
    ...result.notes.map((note) => `Note: ${note}`),
  ];
}

function environmentText({ goldstar, sandbox, tools }: Environment): string {
  const versions = Object.entries(tools).map(([tool, version]) => `${tool} ${version}`);
  return [`Goldstar ${goldstar}`, ...versions, `sandbox level ${sandbox}`].join(", ");
}

function markLines({ layout }: Store, student: string): string[] {
  const { marks, allowances } = readStaff(layout);
  const { time, due, extraDays, freeDays } = allowances.find((each) => each.student === student) ?? {};
  return [
    ...marks
      .filter((mark) => mark.student === student)
      .map(({ item, points, outOf, level, author, reason, comment }) => {
        const mark = points === undefined ? "a comment" : `${points} of ${outOf}${level ? ` (${level})` : ""}`;
        return [`${item}: ${mark}${author ? `, by ${author}` : ""}.`, reason, comment].filter(Boolean).join(" ");
      }),
    time ? `Handed in, by the sheet of times: ${time}` : "",
    due ? `Own deadline: ${due}` : "",
    extraDays ? `Extension: ${counted(extraDays, "day")}` : "",
    freeDays ? `Free late days: ${freeDays}` : "",
  ];
}

function historyLines(store: Store, { history }: StudentRecord): string[] {
  const { runs } = manifestOf(store);
  return history.flatMap((entry) => {
    const run = runs.find(({ number }) => number === entry.run);
    return [
      `${run ? runText(run) : `Run ${entry.run}`}  ${standingText(entry)}`,
      ...entry.why.map((why) => `    ${why}`),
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
