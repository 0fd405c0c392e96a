import { judgeText, usesGolden } from "../../checks/judge-text.ts";
import { type Assignment, checksOf } from "../../model/assignment.ts";
import type { Action, Check, Expect, FileExpectation, TextExpectation } from "../../model/check.ts";
import type { Observation } from "../../model/observation.ts";
import { actionOf, type Try } from "./try.ts";

/** One way to judge a try. */
export type Judged = Pick<Check, "action" | "expect">;

const NUMBERS = /-?\d+(?:\.\d+)?/g;

/**
 * What a new check may fairly ask of a program's output. Most wording is the student's choice, so a try is never
 * stricter than the check that it came from. Where that one does not ask for the reference's whole output, a try asks
 * for a text that the spec asks for somewhere, for the same text with other values, or for a line in the handout.
 */
export class Expectations {
  readonly #stated: readonly TextExpectation[];
  /** How stated texts begin, up to their first value. */
  readonly #stems: readonly string[];
  readonly #handout: string;
  readonly #judgesExit: boolean;

  constructor(assignment: Assignment, handout: string) {
    const checks = checksOf(assignment).filter(({ action }) => action.kind === "run" || action.kind === "dialogue");
    const all = checks.flatMap(({ action, expect }) => [...(expect.stdout ? [expect.stdout] : []), ...stepsOf(action)]);
    const stated = all.filter((one) => one.kind !== "equals" && !usesGolden(one));
    this.#stated = [...new Map(stated.map((one) => [JSON.stringify(one), one])).values()].sort(
      (a, b) => rankOf(a) - rankOf(b),
    );
    const texts = stated.flatMap((one) => (one.kind === "contains" ? one.text.split("\n") : []));
    this.#stems = [
      ...new Set(texts.flatMap((text) => /^\D*?\p{L}{2}\D*?(?=-?\d)|^.*\p{L}{2}.*[:=] ?(?=\S)/u.exec(text)?.[0] ?? [])),
    ];
    this.#handout = handout.replace(NUMBERS, "0");
    this.#judgesExit = checks.some(({ expect }) => expect.exit !== undefined);
  }

  /** The most natural first. The reference meets each, as `observation` shows. */
  of(one: Try, observation: Observation): Judged[] {
    const { expect, action: original, compare } = one.origin;
    const action = actionOf(one);
    const exact = exactPartsOf(expect, observation);
    const isExact = Object.values(exact).some((part) => part !== undefined);
    if (action.kind === "probe") return isExact ? [{ action, expect: exact }] : [];
    if (action.kind === "dialogue" && stepsOf(original).length === 0 && Object.keys(expect).length === 0)
      return [{ action, expect: {} }];
    const holding = (text: string): TextExpectation[] =>
      [...this.#linesIn(text), ...this.#stated].filter(
        (option) => !judgeText(option, { name: "", actual: text }, compare),
      );
    const ofTurns = (observation.turns ?? []).flatMap(({ reply }, turn) =>
      holding(reply).map((option): Judged => {
        const steps = one.parts.map((send) => ({ send }));
        return {
          action: {
            kind: "dialogue",
            args: one.args,
            steps: [...steps.slice(0, turn), { expect: option }, ...steps.slice(turn)],
          },
          expect: {},
        };
      }),
    );
    const ofOutput = exact.stdout || action.kind === "dialogue" ? [] : holding(observation.stdout);
    return [
      ...(isExact && exact.stdout ? [{ action, expect: exact }] : []),
      ...ofTurns,
      ...ofOutput.map((stdout) => ({ action, expect: { ...exact, stdout } })),
      ...(isExact && !exact.stdout ? [{ action, expect: exact }] : []),
      ...(this.#judgesExit && exact.exit === undefined && observation.exit !== null
        ? [{ action, expect: { exit: observation.exit } }]
        : []),
    ];
  }

  /** A prompt may stand before the text on its line, and is left out. */
  #linesIn(output: string): TextExpectation[] {
    const texts = output
      .split("\n")
      .slice(0, -1)
      .slice(-20)
      .flatMap((line) => {
        const stem = this.#stems.find((one) => line.includes(one));
        if (stem !== undefined) return line.slice(line.indexOf(stem)).trim();
        const ends = [...line.matchAll(/(?<=^|[:>?] )\S/g)].map(({ index }) => line.slice(index).trim());
        return (
          ends.find(
            (end) => /\p{L}{3}/u.test(end) && /\s/.test(end) && this.#handout.includes(end.replace(NUMBERS, "0")),
          ) ?? []
        );
      });
    return [...new Set(texts)].map((text) => ({ kind: "contains", text }));
  }
}

/** The parts for which the check states one right answer. For a new input, that is the reference's. */
function exactPartsOf({ stdout, stderr, exit, files = {}, values }: Expect, observation: Observation): Expect {
  const exact = (part: FileExpectation | undefined): TextExpectation | undefined =>
    part?.kind === "golden" || part?.kind === "equals" ? { kind: "golden", ignoreCase: part.ignoreCase } : undefined;
  const written = Object.entries(files).flatMap(([name, file]) => {
    const whole = Object.hasOwn(observation.files, name) ? exact(file) : undefined;
    return whole ? [[name, whole] as const] : [];
  });
  const status = exit === "nonzero" && observation.exit !== 0 ? exit : (observation.exit ?? undefined);
  // An empty output is stated where a program refuses its input, and says nothing of the wording of another.
  const isWordingFree = stdout?.kind === "equals" && stdout.text.trim() === "" && observation.stdout !== "";
  return {
    stdout: isWordingFree ? undefined : exact(stdout),
    stderr: stderr?.kind === "golden" ? stderr : undefined,
    exit: exit === undefined ? undefined : status,
    files: written.length > 0 ? Object.fromEntries(written) : undefined,
    values: values === "golden" || values?.length === 1 ? "golden" : undefined,
  };
}

function stepsOf(action: Action): TextExpectation[] {
  return action.kind === "dialogue" ? action.steps.flatMap((step) => ("expect" in step ? [step.expect] : [])) : [];
}

/** What must be there says more than what must not. */
function rankOf({ kind }: TextExpectation): number {
  return ["contains", "pattern", "not", "any-of"].indexOf(kind);
}
