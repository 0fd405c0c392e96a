import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, type YAMLMap } from "yaml";
import { decodeSaved } from "../files/encoding.ts";
import { codeOf, messageOf, UsageError } from "../model/errors.ts";
import { CAUSES, type Cause } from "../model/observation.ts";
import type { Result, State } from "../model/result.ts";

/** What staff say that one sample submission should get. */
export interface Expected {
  readonly state: State;
  /** Null unless the state is `graded`. `partial` is any score between nothing and full marks. */
  readonly score: number | "partial" | "any" | null;
  /** Some check fails with one of these causes. Of an outcome: all the causes that it has. */
  readonly fails?: readonly Cause[];
  /** The rubric lines that lose points. */
  readonly loses: readonly string[];
  readonly why?: string;
}

type Complain = (node: unknown, problem: string) => void;

const KEYS = ["score", "state", "loses", "fails", "why"];
const STATES: readonly State[] = ["graded", "pending", "held"];

/** Reads an expected.yaml, by student. A bad one throws a `UsageError` that lists every problem with its place. */
export function readExpected(path: string, lineIds: readonly string[]): ReadonlyMap<string, Expected> {
  const lineCounter = new LineCounter();
  // The failsafe schema reads every scalar as text, so students `007` and `7` stay two students.
  const document = parseDocument(textOf(path), { schema: "failsafe", lineCounter, prettyErrors: false });
  const problems: string[] = [];
  const report = (offset: number, problem: string): void => {
    const { line, col } = lineCounter.linePos(offset);
    problems.push(`${path}:${line}:${col}  ${problem}`);
  };
  const complain: Complain = (node, problem) => report((node as Node | null)?.range?.[0] ?? 0, problem);

  for (const error of document.errors) report(error.pos[0], error.message);
  const students = new Map<string, Expected>();
  if (problems.length === 0 && document.contents !== null) {
    if (!isMap(document.contents)) complain(document.contents, "write one student a line, like ada: { score: 10 }");
    for (const { key, value } of isMap(document.contents) ? document.contents.items : []) {
      const student = wordsOf(key);
      if (student !== undefined && isMap(value)) students.set(student, entryOf(value, lineIds, complain));
      else complain(key, `write a student like this: ${student ?? "ada"}: { score: 10 }`);
    }
  }
  if (problems.length > 0) throw new UsageError(problems.join("\n"));
  return students;
}

/** A result in the same terms. Extra credit that was not earned is not lost, nor is a line that awaits a person. */
export function outcomeOf(result: Result): Omit<Expected, "why"> {
  const lost = result.rubric.filter((line) => line.score !== null && line.score < line.maxScore);
  return { state: result.state, score: result.score, loses: lost.map((line) => line.id) };
}

export function causesIn({ rubric }: Result): Cause[] {
  return [
    ...new Set(rubric.flatMap(({ checks }) => checks.flatMap(({ cause, blocked }) => (blocked ? [] : (cause ?? []))))),
  ];
}

/** Where the score is left open, so are the lines that lose points, unless some are named. */
export function meets(result: Result, { state, score, loses, fails }: Omit<Expected, "why">): boolean {
  const got = outcomeOf(result);
  const isOpen = typeof score === "string";
  const isPartial = result.score !== null && result.score > 0 && result.score < result.maxScore;
  return (
    got.state === state &&
    (isOpen ? score === "any" || isPartial : got.score === score) &&
    ((isOpen && loses.length === 0) || isDeepStrictEqual(got.loses, loses)) &&
    (fails === undefined || causesIn(result).some((cause) => fails.includes(cause)))
  );
}

function entryOf(entry: YAMLMap, lineIds: readonly string[], complain: Complain): Expected {
  for (const { key } of entry.items) {
    if (KEYS.includes(wordsOf(key) ?? "")) continue;
    complain(key, `unknown key "${key}". The keys are ${KEYS.join(", ")}. Put a why that has a comma in quotes.`);
  }
  const stateNode = entry.get("state", true);
  const state = stateNode === undefined ? "graded" : STATES.find((known) => known === wordsOf(stateNode));
  if (state === undefined) complain(stateNode, `state must be one of ${STATES.join(", ")}.`);

  const scoreNode = entry.get("score", true);
  const fails = causesOf(entry.get("fails", true), complain);
  const score = wordsOf(scoreNode) ?? (fails ? "any" : "");
  if (state === "graded" && !/^(\d+(\.\d{1,2}0*)?|partial|any)$/.test(score)) {
    complain(scoreNode ?? entry, "give a score with at most two decimals, such as 7.5, or a state such as held.");
  } else if (state !== undefined && state !== "graded" && scoreNode !== undefined) {
    complain(scoreNode, `a ${state} submission has no score. Remove it.`);
  }

  const why = wordsOf(entry.get("why", true));
  return {
    state: state ?? "graded",
    score: state !== "graded" ? null : score === "partial" || score === "any" ? score : Number(score),
    ...(fails && { fails }),
    loses: linesOf(entry.get("loses", true), lineIds, complain),
    ...(why ? { why } : {}),
  };
}

function causesOf(node: unknown, complain: Complain): Cause[] | undefined {
  if (node === undefined) return undefined;
  return (isSeq(node) ? node.items : [node]).flatMap((item) => {
    const cause = CAUSES.find((known) => known === wordsOf(item));
    if (cause === undefined) complain(item, `there is no cause "${item}". The causes are ${CAUSES.join(", ")}.`);
    return cause ?? [];
  });
}

/** In the rubric's order, as `outcomeOf` gives them. */
function linesOf(node: unknown, lineIds: readonly string[], complain: Complain): readonly string[] {
  const items = node === undefined ? [] : isSeq(node) ? node.items : [node];
  for (const item of items) {
    if (lineIds.includes(wordsOf(item) ?? "")) continue;
    complain(item, `there is no rubric line "${item}". The lines are ${lineIds.join(", ")}.`);
  }
  return lineIds.filter((id) => items.some((item) => wordsOf(item) === id));
}

function wordsOf(node: unknown): string | undefined {
  return isScalar(node) ? String(node.value) : undefined;
}

function textOf(path: string): string {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw new UsageError(`Cannot read ${path}: ${messageOf(error)}`);
    throw new UsageError(`${path} is missing. Give each sample submission a line there, like ada: { score: 10 }`);
  }
  const saved = decodeSaved(bytes);
  if (saved === undefined) throw new UsageError(`${path} is not a text file. Save it as UTF-8.`);
  return saved.text.replace(/\r\n?/g, "\n");
}
