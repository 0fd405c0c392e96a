import type { Node } from "web-tree-sitter";
import { assignmentsIn, decoratorsOf, errorLineIn, lineOf, literalOf, partsOf, withTree } from "../code-values.ts";
import { examplesIn, type Probe, probeOf, probeOfStatements } from "./doctest.ts";
import { type Fields, fieldsOf } from "./notebook-file.ts";
import type { OtterCase, Question } from "./question.ts";

/** Makes the error for a bad test. */
export type Complaint = (line: number | undefined, message: string) => Error;

const CASE_PARAMETERS = ["name", "points", "hidden", "success_message", "failure_message"];

/** Reads a test file in either of Otter's formats, without running it. */
export async function questionInCode(code: string, place: string, complain: Complaint): Promise<Question> {
  const read = await withTree("python", code, (root): Question | { readonly ok: Fields } => {
    const line = errorLineIn(root);
    if (line !== undefined) throw complain(line, "this is not valid Python.");
    const constants = assignmentsIn(root);
    const test = constants.get("test");
    if (test === undefined || literalOf(constants.get("OK_FORMAT")) === false)
      return questionOfFunctions(root, place, complain);
    const ok = literalOf(test, constants);
    if (ok === undefined) throw complain(lineOf(test), '"test" is worked out by code. Write it as plain data.');
    return { ok: fieldsOf(ok) };
  });
  return "ok" in read ? questionOfDoctests(read.ok, place, complain) : read;
}

/** A test in the OK format. */
export async function questionOfDoctests(test: Fields, place: string, complain: Complaint): Promise<Question> {
  const listIn = (fields: Fields, key: string): Fields[] => {
    const list = fields[key];
    if (!Array.isArray(list)) throw complain(undefined, `the test has no list of "${key}".`);
    return list.map(fieldsOf);
  };
  const cases = listIn(test, "suites").flatMap((suite) =>
    listIn(suite, "cases").map(async (one, at): Promise<OtterCase> => {
      const { type = "doctest", setup = "" } = suite;
      const examples = [...examplesIn(String(setup)), ...examplesIn(String(one.code ?? ""))];
      const obstacle =
        (type !== "doctest" && `it is of the type "${type}", and only doctests can be imported`) ||
        (one.locked === true && "its answer is locked. Import the staff's copy") ||
        (examples.length === 0 && "it has no line that starts with >>>");
      return {
        place: `${place}, case ${at + 1}`,
        name: textIn(one.name),
        hidden: one.hidden !== false,
        points: numberIn(one.points, complain),
        hint: textIn(one.failure_message),
        probe: obstacle || (await probeOf(examples)),
      };
    }),
  );
  return { ...headOf(test, place, complain), cases: await Promise.all(cases) };
}

/** Each parameter is the student's variable of that name, and `env` is all of them. */
export function probeOfFunction(definition: Node): Probe {
  const names = partsOf(definition.childForFieldName("parameters")).map(({ text }) => /\w+/.exec(text)?.[0] ?? "");
  const args = names.map((name) => (name === "env" ? "globals()" : `globals().get("${name}")`));
  const call = `${definition.childForFieldName("name")?.text}(${args.join(", ")})`;
  return probeOfStatements(`${definition.text}\n${call}`);
}

function questionOfFunctions(root: Node, place: string, complain: Complaint): Question {
  const constants = assignmentsIn(root);
  const valueNamed = (name: string, node: Node | undefined): [string, unknown] => {
    const value = literalOf(node, constants);
    if (node !== undefined && value === undefined)
      throw complain(lineOf(node), `"${name}" is worked out by code. Write its value.`);
    return [name, value];
  };
  const statements = partsOf(root).map((node) => {
    const definition = node.childForFieldName("definition");
    return { node, definition, args: definition ? decoratorsOf(definition).get("test_case") : undefined };
  });
  const cases = statements.flatMap(({ definition, args }): OtterCase[] => {
    if (!definition || args === undefined) return [];
    const given = Object.fromEntries(
      CASE_PARAMETERS.map((name, at) => valueNamed(name, args.get(name) ?? args.get(at))),
    );
    const [name, hint, points] = [textIn(given.name), textIn(given.failure_message), numberIn(given.points, complain)];
    return [
      {
        place: `${place}:${lineOf(definition)}`,
        name,
        hidden: given.hidden === true,
        points,
        hint,
        probe: probeOfFunction(definition),
      },
    ];
  });
  const isOtters = /^((from|import) otter\b|(OK_FORMAT|name|points|all_or_nothing)\s*=)/;
  const shared = statements.flatMap(({ node, args }) =>
    args !== undefined || isOtters.test(node.text) ? [] : node.text,
  );
  const head = Object.fromEntries(
    ["name", "points", "all_or_nothing"].map((name) => valueNamed(name, constants.get(name))),
  );
  return { ...headOf(head, place, complain), setup: shared.join("\n") || undefined, cases };
}

/** What a test file and a master notebook's question both say of the whole question. */
export function headOf(fields: Fields, place: string, complain: Complaint): Omit<Question, "cases"> {
  const { name, points } = fields;
  if (name === undefined || name === null) throw complain(undefined, 'the question has no "name".');
  return {
    name: String(name),
    place,
    points: Array.isArray(points) ? points.map((one) => numberIn(one, complain) ?? 0) : numberIn(points, complain),
    allOrNothing: fields.all_or_nothing === true,
  };
}

export function numberIn(value: unknown, complain: Complaint): number | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === "number" && Number.isFinite(value) && value >= 0) return value;
  throw complain(undefined, `"points" must be a number, 0 or more, and not ${JSON.stringify(value)}.`);
}

export function textIn(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}
