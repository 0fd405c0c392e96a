import { usesGolden } from "../checks/judge-text.ts";
import { validatorsOf } from "../checks/validated.ts";
import { type Assignment, checksOf, type RubricLine } from "../model/assignment.ts";
import type { Action, Check, Expect, StaffFile } from "../model/check.ts";
import type { Observation } from "../model/observation.ts";
import { publicScripts } from "./public-scripts.ts";
import { withheldChecks } from "./withheld.ts";

/**
 * What a student may hold of an assignment. It is built up field by field, so that whatever is added to an
 * assignment, a rubric line or a golden later stays private until it is listed here.
 */
export function publicCopy(assignment: Assignment): Assignment {
  const left = withheldChecks(assignment);
  const rubric = assignment.rubric.map((line) => publicLine(line, left));
  const checks = checksOf({ rubric });
  const { toolchain, otherLanguages, starterHashes } = assignment;
  const blobs = staffFilesIn({ rubric, toolchain, otherLanguages }).map(({ blob }) => blob);
  return {
    id: assignment.id,
    title: assignment.title,
    total: assignment.total,
    handIn: assignment.handIn,
    toolchain,
    otherLanguages,
    starterHashes,
    rubric,
    reveal: assignment.reveal,
    blobs: picked(assignment.blobs, [...blobs, ...checks.flatMap(({ action }) => largeInputsOf(action))]),
    scripts: publicScripts(checks, assignment.scripts),
    goldens: Object.fromEntries(
      checks.flatMap(({ key, expect }) => {
        const golden = assignment.goldens[key];
        return golden === undefined ? [] : [[key, publicGolden(golden, expect)]];
      }),
    ),
  };
}

function largeInputsOf(action: Action): string[] {
  if (action.kind === "generated") return action.cases.flatMap(largeInputsOf);
  return action.kind === "run" && action.stdinBlob !== undefined ? [action.stdinBlob] : [];
}

export function staffFilesIn(assignment: Pick<Assignment, "rubric" | "toolchain" | "otherLanguages">): StaffFile[] {
  const ofCheck = ({ scene, action }: Check): readonly StaffFile[] => [
    ...scene.staffFiles,
    ...(action.kind === "query" ? action.database : validatorsOf(action).flatMap(({ files }) => files)),
  ];
  const ofLanguages = (assignment.otherLanguages ?? []).flatMap(({ toolchain, staffFiles }) => [
    ...toolchain.libraries,
    ...staffFiles,
  ]);
  return [...assignment.toolchain.libraries, ...ofLanguages, ...checksOf(assignment).flatMap(ofCheck)];
}

/** The spec loader hides every `student-tests` check, which holds a solution, and lets no public check need a hidden one. */
function publicLine(line: RubricLine, left: ReadonlySet<string>): RubricLine {
  const withheld = [...line.checks.filter(({ key }) => left.has(key)), ...line.withheld];
  return {
    id: line.id,
    title: line.title,
    points: line.points,
    counts: line.counts,
    allOrNothing: line.allOrNothing,
    manual: line.manual,
    levels: [],
    checks: line.checks
      .filter(({ key }) => !left.has(key))
      .map((check) => withoutHiddenFiles({ ...check, requiresAny: check.requiresAny.filter((key) => !left.has(key)) })),
    // An id can give away what is tried.
    withheld: withheld.map(({ weight }, index) => ({ id: `hidden-${index + 1}`, weight })),
  };
}

function withoutHiddenFiles({ scene: { hiddenFiles, ...scene }, ...check }: Check): Check {
  return { ...check, scene, withheldFiles: hiddenFiles?.map(({ file }) => file) };
}

/** The reference's stack traces quote its source, so of its error output and its files only what is judged goes. */
function publicGolden(golden: Observation, expect: Expect): Observation {
  const files = Object.entries(expect.files ?? {}).flatMap(([name, wanted]) => (usesGolden(wanted) ? [name] : []));
  return {
    stdout: usesGolden(expect.stdout) ? golden.stdout : "",
    stderr: usesGolden(expect.stderr) ? golden.stderr : "",
    exit: golden.exit,
    files: picked(golden.files, files),
    values: golden.values,
    turns: golden.turns,
    waiting: golden.waiting,
    parts: golden.parts?.map((part) => publicGolden(part, expect)),
  };
}

function picked<T>(record: Readonly<Record<string, T>>, keys: readonly string[]): Record<string, T> {
  const wanted = new Set(keys);
  return Object.fromEntries(Object.entries(record).filter(([key]) => wanted.has(key)));
}
