import type { Assignment, OtherLanguage } from "./assignment.ts";
import type { Check } from "./check.ts";

const known = new WeakMap<Assignment, readonly Assignment[]>();

/** One ordinary assignment for each language that a student may use, the spec's own first. Each is made only once. */
export function inEachLanguage(assignment: Assignment): readonly Assignment[] {
  const { otherLanguages, ...first } = assignment;
  if (otherLanguages === undefined) return [assignment];
  const all = known.get(assignment) ?? [first, ...otherLanguages.map((other) => translated(first, other))];
  known.set(assignment, all);
  return all;
}

/** The assignment as it holds for work in this language. */
export function inLanguage(assignment: Assignment, language: string | undefined): Assignment {
  const all = inEachLanguage(assignment);
  return all.find(({ toolchain }) => toolchain.language === language) ?? (all[0] as Assignment);
}

function translated(
  first: Assignment,
  { handIn, toolchain, main, staffFiles, timeFactor = 1 }: OtherLanguage,
): Assignment {
  const checkOf = ({ scene, action, ...check }: Check): Check => ({
    ...check,
    scene: {
      ...scene,
      main,
      staffFiles: [...scene.staffFiles, ...staffFiles],
      limits: { ...scene.limits, time: Math.round(scene.limits.time * timeFactor) },
    },
    action: action.kind === "build" ? { ...action, command: toolchain.build } : action,
  });
  const rubric = first.rubric.map((line) => ({ ...line, checks: line.checks.map(checkOf) }));
  return { ...first, handIn, toolchain, rubric };
}
