import { hashData } from "../../files/hash.ts";
import type { Action, Check } from "../../model/check.ts";
import type { ProbeSyntax } from "../../syntax/grammar.ts";
import { statementsOf } from "./probe-text.ts";

/** An input that the spec does not have, made from one that it has. */
export interface Try {
  /** The check that it started from, whose rubric line and settings it keeps. */
  readonly origin: Check;
  readonly kind: "probe" | "run" | "dialogue";
  readonly args: readonly string[];
  /** A probe's statements, or the lines that are typed. */
  readonly parts: readonly string[];
}

/** In characters. A longer input would make a check that nobody wants to read. */
const LONGEST_START = 3000;
const GENERATED_STARTS = 3;

/** A check's own inputs. There are none for a kind of check that cannot be varied. */
export function triesIn(origin: Check, syntax: ProbeSyntax | undefined): Try[] {
  const of = (action: Action): Try[] => {
    switch (action.kind) {
      case "probe":
        return syntax ? [{ origin, kind: "probe", args: [], parts: statementsOf(action.code, syntax) }] : [];
      case "run":
        return [
          {
            origin,
            kind: "run",
            args: action.args,
            parts: action.stdin.match(/[^\n]*\n|[^\n]+/g)?.map((line) => line.replace(/\n$/, "")) ?? [],
          },
        ];
      case "dialogue":
        return [
          {
            origin,
            kind: "dialogue",
            args: action.args,
            parts: action.steps.flatMap((step) => ("send" in step ? step.send : [])),
          },
        ];
      case "generated":
        return action.cases.slice(0, GENERATED_STARTS).flatMap(of);
      default:
        return [];
    }
  };
  return of(origin.action).filter((one) => sizeOf(one) <= LONGEST_START);
}

export function actionOf({ kind, args, parts }: Try): Action {
  const text = parts.map((part) => `${part}\n`).join("");
  if (kind === "dialogue") return { kind, args, steps: parts.map((send) => ({ send })) };
  return kind === "probe" ? { kind, code: text } : { kind, args, stdin: text };
}

export function lineOf({ origin }: Try): string {
  return origin.key.slice(0, -origin.id.length - 1);
}

export function sizeOf({ args, parts }: Try): number {
  return [...args, ...parts].reduce((size, text) => size + text.length + 1, 0);
}

/** Shortest first. A negative number is often outside the handout, so a try that brings one in comes after the rest. */
export function byPlainness(a: Try, b: Try): number {
  const negative = /(?<![\w)\]] ?)-\d/;
  const isOdd = ({ args, parts, origin }: Try): boolean =>
    [...args, ...parts].some((text) => negative.test(text)) && !negative.test(JSON.stringify(origin.action));
  return Number(isOdd(a)) - Number(isOdd(b)) || sizeOf(a) - sizeOf(b);
}

export function idOf({ origin, kind, args, parts }: Try): string {
  return hashData([origin.key, kind, args, parts]);
}

export function distinct(tries: readonly Try[]): Try[] {
  return [...new Map(tries.map((one) => [idOf(one), one])).values()];
}
