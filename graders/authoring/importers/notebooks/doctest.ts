import type { Node } from "web-tree-sitter";
import type { Json } from "../../../model/data.ts";
import { partsOf, withTree } from "../code-values.ts";

/** One statement of a doctest, and what it must print. */
export interface Example {
  readonly code: string;
  /** Undefined where the reference has to say. */
  readonly printed: string | undefined;
}

/** The part of a check that says what is run and what must come of it. */
export interface Probe {
  readonly tried?: string;
  readonly probe: string;
  readonly expect?: { readonly values: readonly Json[] };
}

/** The functions of doctests.py. */
export const USES_DOCTESTS = /\b(printed_by|doctest_failure)\(/;

export function examplesIn(doctest: string): Example[] {
  const found = doctest.matchAll(/^([ \t]*)>>>(.*(?:\n[ \t]*\.\.\..*)*)((?:\n(?![ \t]*(?:$|>>>)).*)*)/gm);
  return [...found].flatMap(([, margin = "", source = "", output = ""]) => {
    const code = source
      .replace(/^ /, "")
      .replace(/\n[ \t]*\.\.\. ?/g, "\n")
      .trimEnd();
    const lines = output
      .split("\n")
      .slice(1)
      .map((line) => line.slice(margin.length).replace(/^<BLANKLINE>\s*$/, ""));
    return /^\s*(#.*)?$/.test(code) ? [] : { code, printed: lines.join("\n") };
  });
}

/** Code that passes if it ends with no error. */
export function probeOfStatements(code: string): Probe {
  return { probe: `${code.trimEnd()}\nshow("passed")\n`, expect: { values: ["passed"] } };
}

/** Where the code is nothing but plain asserts, each is shown, so that feedback can say which one is false. */
export function probeOfAsserts(code: string): Promise<Probe> {
  return withTree("python", code, (root) => {
    const statements = partsOf(root).filter((statement) => partsOf(statement)[0]?.type !== "string");
    const isPlain = (node: Node): boolean => node.type === "assert_statement" && partsOf(node).length === 1;
    if (statements.length === 0 || !statements.every(isPlain)) return probeOfStatements(code);
    const probe = statements.map((statement) => `show(bool(${partsOf(statement)[0]?.text}))`).join("\n");
    return { probe, expect: { values: statements.map(() => true) } };
  });
}

/** An example that gives True, False or None is shown as it stands. Any other is compared as the text that it prints. */
export async function probeOf(examples: readonly Example[]): Promise<Probe> {
  const tried = examples.map(({ code }) => code).join("\n");
  if (examples.some(({ code, printed }) => /#\s*doctest:/.test(code) || printed?.startsWith("Traceback ("))) {
    const text = examples.map(
      ({ code, printed }) =>
        `>>> ${code.replaceAll("\n", "\n... ")}\n${printed?.replace(/(?<=\n)(?=\n)/g, "<BLANKLINE>") ?? ""}`,
    );
    return {
      tried,
      probe: `show(doctest_failure(${JSON.stringify(`${text.join("\n")}\n`)}))`,
      expect: { values: [null] },
    };
  }
  const lines: string[] = [];
  const values: (Json | undefined)[] = [];
  for (const { code, printed } of examples) {
    const expression = !printed || /^(np\.)?(True|False)_?$/.test(printed) ? await expressionIn(code) : undefined;
    if (expression !== undefined) {
      lines.push(`show(${expression})`);
      // The prompt prints every value but None.
      values.push(printed === "" ? null : printed?.includes("True"));
    } else if (printed) {
      lines.push(`show(printed_by(${JSON.stringify(code)}))`);
      values.push(printed);
    } else lines.push(code);
  }
  if (values.length === 0) return probeOfAsserts(tried);
  const probe = lines.join("\n");
  const expect = values.includes(undefined) ? undefined : { values: values as Json[] };
  return { tried: USES_DOCTESTS.test(probe) ? tried : undefined, probe, expect };
}

/** Undefined for a statement, for a bare string, which is a remark, and for a call whose point is what it prints. */
function expressionIn(code: string): Promise<string | undefined> {
  return withTree("python", code, (root) => {
    const [statement] = partsOf(root);
    const [only, second] = statement?.type === "expression_statement" ? partsOf(statement) : [statement];
    const isValue =
      only !== undefined && second === undefined && !/assignment|_statement|_definition|^string$/.test(only.type);
    return isValue && !/^print\w*\(/.test(only.text) ? only.text : undefined;
  });
}
