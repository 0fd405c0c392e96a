import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check, CheckKind, ConditionalHint } from "../model/check.ts";
import type { Verdict, Verdicts } from "../model/result.ts";
import { withQuotedCode } from "../model/wording.ts";

/** The hint to show, by check key. */
export type Hints = ReadonlyMap<string, string>;

/** Checks in one of these lists start the student's code in the same way. */
const STARTED_ALIKE: readonly (readonly CheckKind[])[] = [
  ["run", "validated", "dialogue", "script"],
  ["probe", "suite"],
];

/** A hint that cannot be about the failure is left out. */
export function hintsFor(assignment: Pick<Assignment, "rubric">, verdicts: Verdicts): Hints {
  const checks = checksOf(assignment);
  const everywhere = crashesEverywhere(checks, verdicts);
  const hints = new Map<string, string>();
  for (const check of checks) {
    const verdict = verdicts[check.key];
    if (verdict === undefined || verdict.blocked) continue;
    const options = typeof check.hint === "string" ? [{ text: check.hint }] : (check.hint ?? []);
    const fitting = options.find((hint: ConditionalHint) =>
      (hint.when ?? hint.mentions) === undefined
        ? reachedItsSubject(check, verdict) && !everywhere.has(crashOf(verdict))
        : meetsConditions(hint, verdict),
    );
    if (fitting !== undefined) hints.set(check.key, withQuotedCode(fitting.text));
  }
  return hints;
}

function meetsConditions({ when, mentions }: ConditionalHint, verdict: Verdict): boolean {
  const { cause, reason, detail, stderr, difference } = verdict;
  const message = [reason, detail, stderr, difference?.actual].join("\n").toLowerCase();
  if (cause === undefined || when?.includes(cause) === false) return false;
  return mentions?.some((text) => message.includes(text.toLowerCase())) ?? true;
}

/** A hint on behaviour would mislead a student whose code never ran. One on declarations or the build still helps. */
function reachedItsSubject({ action: { kind } }: Check, { cause }: Verdict): boolean {
  if (cause === "missing") return kind === "structure" || kind === "build";
  return cause === "build-failed" ? kind === "build" : cause !== "does-not-compile";
}

/**
 * A crash that comes whatever the program is given, in several rubric lines, is not about any one check.
 * Only public checks are asked, so that nothing of a hidden one shows in a public one's feedback.
 */
function crashesEverywhere(checks: readonly Check[], verdicts: Verdicts): ReadonlySet<string | undefined> {
  const crashes = STARTED_ALIKE.flatMap((kinds) => {
    const judged = checks.flatMap(({ key, hidden, action }) => {
      const verdict = verdicts[key];
      const counts = verdict?.status === "passed" || (verdict?.status === "failed" && !verdict.blocked);
      return counts && !hidden && kinds.includes(action.kind) ? [{ line: key.split("/")[0], verdict }] : [];
    });
    const [crash, ...others] = new Set(judged.map(({ verdict }) => crashOf(verdict)));
    const lines = new Set(judged.map(({ line }) => line));
    return crash !== undefined && others.length === 0 && lines.size > 1 ? [crash] : [];
  });
  return new Set(crashes);
}

function crashOf({ cause, reason, location }: Verdict): string | undefined {
  return cause === "crash" ? JSON.stringify([reason, location?.file, location?.line]) : undefined;
}
