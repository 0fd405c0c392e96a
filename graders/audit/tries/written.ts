import { Document, isMap, isScalar, isSeq, visit } from "yaml";
import { type Assignment, checksOf } from "../../model/assignment.ts";
import type { Action, Expect, FileExpectation } from "../../model/check.ts";
import type { NewCheck } from "../findings.ts";
import type { Judged } from "./expectations.ts";
import type { SpecFile } from "./spec-file.ts";
import { lineOf, type Try } from "./try.ts";

export interface Chosen {
  readonly one: Try;
  readonly option: Judged;
  readonly hidden?: boolean;
}

/** The tries as checks of the spec, each with the settings of the check that it came from. */
export function newChecks(chosen: readonly Chosen[], assignment: Assignment, spec: SpecFile): NewCheck[] {
  const taken = new Set(checksOf(assignment).map(({ key }) => key.toLowerCase()));
  return chosen.map(({ one, option, hidden }) => {
    const { origin } = one;
    const line = lineOf(one);
    let number = 1;
    while (taken.has(`${line}/suggested-${number}`.toLowerCase())) number++;
    const id = `suggested-${number}`;
    taken.add(`${line}/${id}`.toLowerCase());
    const title = `${assignment.rubric.find((each) => each.id === line)?.title ?? line}: another case`;
    const written = {
      id,
      title: number === 1 ? title : `${title} (${number})`,
      ...spec.settingsOf(origin),
      ...(hidden && { hidden }),
      ...actionAsWritten(option.action),
      expect: expectAsWritten(option),
    };
    return { line, id, yaml: yamlOf(written) };
  });
}

function actionAsWritten(action: Action): object {
  const args = "args" in action && action.args.length > 0 ? { args: action.args } : undefined;
  if (action.kind === "probe") return { probe: action.code };
  if (action.kind === "run") return { run: { ...args, stdin: action.stdin || undefined } };
  if (action.kind !== "dialogue") return {};
  const steps = action.steps.map((step) => ("send" in step ? step : { expect: textAsWritten(step.expect) }));
  return { dialogue: args ? { ...args, steps } : steps };
}

/** Undefined where it is what the kind of check expects anyway. */
function expectAsWritten({ action, expect }: Judged): object | undefined {
  const { stdout, stderr, exit, files, values }: Expect = expect;
  const written = {
    stdout: stdout && textAsWritten(stdout),
    stderr: stderr && textAsWritten(stderr),
    exit,
    files: files && Object.fromEntries(Object.entries(files).map(([name, file]) => [name, textAsWritten(file)])),
    values: values && { golden: true },
  };
  const usual = { probe: { values: { golden: true } }, run: { stdout: { golden: true } } }[action.kind as string] ?? {};
  return JSON.stringify(written) === JSON.stringify(usual) ? undefined : written;
}

function textAsWritten(expectation: FileExpectation): object {
  const anyCase =
    "ignoreCase" in expectation && expectation.ignoreCase !== undefined
      ? { "ignore-case": expectation.ignoreCase }
      : {};
  switch (expectation.kind) {
    case "equals":
    case "contains":
      return { [expectation.kind]: expectation.text, ...anyCase };
    case "pattern":
      return { pattern: expectation.pattern, description: expectation.description, ...anyCase };
    case "not":
      return { not: textAsWritten(expectation.inner) };
    case "any-of":
      return { "any-of": expectation.options.map(textAsWritten) };
    default:
      return { golden: true, ...anyCase };
  }
}

/** Laid out as the shipped specs are: code as a block, one step a line, and the rest on the line of its key. */
function yamlOf(check: object): string {
  const document = new Document([JSON.parse(JSON.stringify(check))]);
  visit(document, {
    Pair(_, { key, value }) {
      const name = isScalar(key) ? key.value : undefined;
      const isInput = name === "stdin" || name === "send";
      if (isScalar(value) && name !== "probe" && (isInput || String(value.value).includes("\n")))
        value.type = "QUOTE_DOUBLE";
      if ((isMap(value) || isSeq(value)) && name !== "dialogue" && name !== "steps") value.flow = true;
    },
  });
  return document.toString({
    lineWidth: 0,
    flowCollectionPadding: true,
    doubleQuotedMinMultiLineLength: Number.POSITIVE_INFINITY,
  });
}
