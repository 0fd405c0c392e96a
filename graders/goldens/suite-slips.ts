import { isInPart, isNamedBy } from "../checks/suite-tests.ts";
import { hashData } from "../files/hash.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Shown } from "../model/observation.ts";
import { counted } from "../model/wording.ts";

/** Weights that have no effect, and tests that no check counts. Each suite gets its warnings once. */
export function suiteSlips(assignment: Assignment): { key: string; text: string }[] {
  const suites = checksOf(assignment).flatMap(({ key, action }) =>
    action.kind === "suite" ? [{ key, action, id: hashData([action.files, action.runner]) }] : [],
  );
  return suites.flatMap(({ key, action, id }) => {
    const parts = suites.filter((other) => other.id === id);
    if (parts[0]?.key !== key) return [];
    const tests = assignment.goldens[key]?.values.filter(({ value }) => value !== "skipped") ?? [];
    const isExcepted = (test: Shown): boolean =>
      parts.some(({ action }) => action.part?.except.some((name) => isNamedBy(name, test)));
    const uncounted = tests
      .filter((test) => !isExcepted(test) && !parts.some(({ action }) => isInPart(action, test)))
      .map(({ label }) => label);
    const isIgnored = action.weights === undefined && tests.some(({ notes }) => notes?.supplied && notes.weight);
    const skipped =
      assignment.goldens[key]?.values.filter((test) => test.value === "skipped" && !isExcepted(test)) ?? [];
    const texts = [
      skipped.length > 0 &&
        `the suite skips ${counted(skipped.length, "test")}, such as ${skipped[0]?.label}, which will not count`,
      uncounted.length > 0 &&
        `no check counts ${uncounted.slice(0, 5).join(", ")}${uncounted.length > 5 ? " and others" : ""}. If that is meant, name them in \`except\``,
      isIgnored &&
        "the tests have weights, but get equal shares, since the course supplies the decorators. Say `weights: true` or `weights: false` in the suite",
    ];
    return texts.flatMap((text) => (text ? [{ key, text }] : []));
  });
}
