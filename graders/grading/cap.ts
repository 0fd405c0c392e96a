import picomatch from "picomatch";
import { hashBytes, hashData } from "../files/hash.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import type { Text } from "../model/data.ts";
import { NOTHING_OBSERVED, type Observation, withinObservation } from "../model/observation.ts";

const KILOBYTE = 1024;
const MEGABYTE = 1024 * KILOBYTE;

/** In characters. docs/grading.md states them. Twice the size of a check's golden or stated output is allowed on top. */
export const CAPS = {
  /** An observation up to this size is kept whole, and not counted. */
  free: 256 * KILOBYTE,
  check: 8 * MEGABYTE,
  student: 32 * MEGABYTE,
  /** What is kept of each end of a text that cannot change the verdict. */
  excerpt: 8 * KILOBYTE,
} as const;

/** What an assignment needs of observations. Checks may share an observation, so it covers all of them. */
interface Needs {
  readonly hash: string;
  isJudged(file: string): boolean;
  isKept(file: string): boolean;
  readonly allowed: ReadonlyMap<string, number>;
}

const knownNeeds = new WeakMap<Assignment, Needs>();

/** Cuts one student's observations down to the caps, as they are made. What goes is left as its size and its hash. */
export function cappingFor(assignment: Assignment): (check: Check, observation: Observation) => Observation {
  let left: number = CAPS.student;
  return (check, observation) => {
    const size = sizeOf(observation);
    if (size <= CAPS.free) return observation;
    const { hash, isJudged, isKept, allowed } = needsOf(assignment);
    const extra = allowed.get(check.key) ?? 0;
    // Files that staff only look at must leave room for what later checks are judged on.
    const choices = [
      { wanted: (file: string) => isJudged(file) || isKept(file), room: left - CAPS.student / 2 },
      { wanted: isJudged, room: left },
    ];
    for (const { wanted, room } of choices) {
      const lighter = withOnly(observation, wanted);
      const cost = Math.max(sizeOf(lighter) - extra, 0);
      if (cost > Math.max(Math.min(room, CAPS.check), CAPS.free)) continue;
      if (cost > CAPS.free) left -= cost;
      return sizeOf(lighter) === size ? observation : { ...lighter, capped: { needs: hash } };
    }
    const { stdout, stderr, exit } = observation;
    const capped = { needs: hash, tooLarge: size };
    return { ...NOTHING_OBSERVED, stdout: excerptOf(stdout), stderr: excerptOf(stderr), exit, capped };
  };
}

/** False if it was cut down for an assignment that needed something else of it. It must then be observed again. */
export function isEnoughFor(assignment: Assignment, observation: Observation): boolean {
  return withinObservation(observation).every(({ capped }) => !capped || capped.needs === needsOf(assignment).hash);
}

/** A run that met a fault fails whatever it printed or wrote. */
function withOnly(observation: Observation, isWanted: (file: string) => boolean): Observation {
  const { stdout, stderr, files, fault, parts } = observation;
  const kept = Object.entries(files).map(([name, text]) => {
    const stays = isWanted(name) && (fault === undefined || text.length <= CAPS.free);
    return [name, stays || text.length <= KILOBYTE / 10 ? text : noteOn(text)];
  });
  return {
    ...observation,
    ...(fault && { stdout: excerptOf(stdout), stderr: excerptOf(stderr) }),
    files: Object.fromEntries(kept),
    ...(parts && { parts: parts.map((part) => withOnly(part, isWanted)) }),
  };
}

function excerptOf(text: Text): Text {
  if (text.length <= 3 * CAPS.excerpt) return text;
  const middle = text.slice(CAPS.excerpt, -CAPS.excerpt);
  // Joining makes a new string, where a slice would hold on to the whole text.
  return [text.slice(0, CAPS.excerpt), noteOn(middle), text.slice(-CAPS.excerpt)].join("\n");
}

function noteOn(text: Text): Text {
  return `[${text.length} characters were not kept. Their hash is ${hashBytes(text)}.]`;
}

function sizeOf(observation: Observation): number {
  const texts = withinObservation(observation).flatMap(({ stdout, stderr, files, values, turns = [] }) => [
    ...[stdout, stderr, ...Object.values(files), JSON.stringify(values)],
    ...turns.map(({ reply }) => reply),
  ]);
  return texts.reduce((sum, { length }) => sum + length, 0);
}

function needsOf(assignment: Assignment): Needs {
  const known = knownNeeds.get(assignment);
  if (known !== undefined) return known;
  const checks = checksOf(assignment);
  const judged = checks.flatMap(({ expect: { files = {} } }) =>
    Object.entries(files).flatMap(([name, { kind }]) => (kind === "present" || kind === "absent" ? [] : name)),
  );
  const globs = checks.flatMap(({ keep }) => keep);
  const allowed = checks.map(({ key, action, expect: { stdout } }) => {
    const golden = assignment.goldens[key];
    const stated = action.kind === "validated" ? action.answer : stdout?.kind === "equals" ? stdout.text : undefined;
    return [key, 2 * Math.max(golden ? sizeOf(golden) : 0, stated?.length ?? 0)] as const;
  });
  const needs = {
    hash: hashData([[...new Set(judged)], [...new Set(globs)], allowed.filter(([, size]) => size > CAPS.free)]),
    isJudged: (file: string) => judged.includes(file),
    isKept: globs.length === 0 ? () => false : picomatch(globs, { dot: true }),
    allowed: new Map(allowed),
  };
  knownNeeds.set(assignment, needs);
  return needs;
}
