import type { Node } from "web-tree-sitter";
import {
  type Edit,
  enclosing,
  insert,
  itemsOf,
  lineAfter,
  lineBefore,
  type Mutation,
  mutation,
  replace,
  wordPattern,
} from "./mutation.ts";

export const BRACE_LOOP = /^(for|enhanced_for|for_in|while|do)_statement$|^for_range_loop$/;
export const BRACE_BLOCK = /^(block|compound_statement|statement_block|constructor_body)$/;

const JUMP = /^(break|continue|return|throw)_statement$/;

/** Mistakes with the loops of a language that has braces: leaving too early, and counting one short. */
export function loopMistakes(node: Node): Mutation[] {
  if (BRACE_LOOP.test(node.type)) return [...earlyExits(node), ...shortCounts(node)];
  if (node.type === "continue_statement") return [mutation("early-break", replace(node, "break;"))];
  const isInLoop = node.type === "break_statement" && enclosing(node, BRACE_LOOP, /switch/) !== undefined;
  return isInLoop ? [mutation("early-continue", replace(node, "continue;"))] : [];
}

/** Makes `statement` the first that the loop repeats. */
export function atStartOfBody(loop: Node, statement: string): Edit[] {
  const body = loop.childForFieldName("body");
  const [first] = body !== null && BRACE_BLOCK.test(body.type) ? itemsOf(body) : [];
  if (first !== undefined) return [lineBefore(first, statement)];
  return body === null ? [] : [insert(body.startIndex, `{ ${statement} `), insert(body.endIndex, " }")];
}

/** For a loop over a collection, in a language with no slices. `size` gives the number of its items. */
export function skippedByCounting(loop: Node, size: string | undefined): Mutation[] {
  if (!BRACE_BLOCK.test(loop.parent?.type ?? "")) return [];
  const counting = (operator: string, start: string, test: string): Mutation =>
    mutation(
      operator,
      lineBefore(loop, `long itemNumber = ${start};`),
      ...atStartOfBody(loop, `if (${test}) continue;`),
    );
  return [
    counting("skipped-first", "0", "itemNumber++ == 0"),
    ...(size === undefined ? [] : [counting("skipped-last", size, "--itemNumber == 0")]),
  ];
}

/** The declaration moves from a loop's body to before the loop, so each round starts from the last one's value. */
export function missingReset(declaration: Node, loop: Node): Mutation[] {
  if (!BRACE_BLOCK.test(loop.parent?.type ?? "")) return [];
  return [mutation("missing-reset", lineBefore(loop, declaration.text), replace(declaration, ""))];
}

function earlyExits(loop: Node): Mutation[] {
  const body = loop.childForFieldName("body");
  const statements = body === null ? [] : BRACE_BLOCK.test(body.type) ? itemsOf(body) : [body];
  const last = statements.at(-1);
  if (last === undefined || JUMP.test(last.type)) return [];
  const next = itemsOf(loop.parent).find(({ startIndex }) => startIndex >= loop.endIndex);
  const [operator, exit] = next?.type === "return_statement" ? ["early-return", next.text] : ["early-break", "break;"];
  const ending = (statement: Node, text: string): Edit[] =>
    BRACE_BLOCK.test(statement.parent?.type ?? "")
      ? [lineAfter(statement, text)]
      : [
          insert(statement.startIndex, "{ "),
          insert(statement.endIndex, `${/[;}]$/.test(statement.text) ? "" : ";"} ${text} }`),
        ];
  const continues = statements.slice(0, -1).flatMap((branch) => {
    const taken = branch.type === "if_statement" ? branch.childForFieldName("consequence") : null;
    const end = taken !== null && BRACE_BLOCK.test(taken.type) ? itemsOf(taken).at(-1) : undefined;
    return end === undefined || JUMP.test(end.type) ? [] : [mutation("early-continue", lineAfter(end, "continue;"))];
  });
  return [mutation(operator, ...ending(last, exit)), ...continues];
}

/** A loop with a start, a test and a step. Where a changed constant or boundary does the same, there is none. */
function shortCounts(loop: Node): Mutation[] {
  const part = (...fields: string[]): Node | undefined => fields.flatMap((one) => loop.childForFieldName(one) ?? [])[0];
  const [test, update] = [part("condition"), part("update", "increment")?.text ?? ""];
  const [, name, start] = /(\w+)\s*=\s*([^,;]+);?$/.exec(part("init", "initializer")?.text ?? "") ?? [];
  const next = name === undefined ? undefined : nextValue(name, update);
  if (name === undefined || start === undefined || next === undefined || test === undefined) return [];
  const condition = test.text.replace(/;$/, "");
  const ahead = condition.replace(wordPattern(name, "g"), () =>
    /^\w+\s*[<>]/.test(condition) || !next.includes(" ") ? next : `(${next})`,
  );
  const shorter = new RegExp(`^${name}\\s*[<>][^&|]*$`).test(condition) ? ahead : `(${condition}) && (${ahead})`;
  const countsUpFromNumber = /^\d+$/.test(start) && next.endsWith("+ 1");
  const hasBoundaryMutant = new RegExp(`^${name}\\s*[<>]=`).test(condition);
  return [
    ...(countsUpFromNumber
      ? []
      : [mutation("skipped-first", ...atStartOfBody(loop, `if (${name} == ${start}) continue;`))]),
    ...(hasBoundaryMutant || ahead === condition
      ? []
      : [
          mutation(
            "skipped-last",
            replace(
              test,
              test.text.replace(condition, () => shorter),
            ),
          ),
        ]),
  ];
}

function nextValue(name: string, update: string): string | undefined {
  const step = update.replace(wordPattern(name), "").trim();
  if (step === "++" || step === "--") return `${name} ${step.charAt(0)} 1`;
  const [, sign, amount] = /^([-+]?)=\s*([^,]+)$/.exec(step) ?? [];
  if (amount === undefined || !update.startsWith(name)) return undefined;
  return sign ? `${name} ${sign} ${amount}` : /^[&*]/.test(amount) ? `(${amount})` : amount;
}
