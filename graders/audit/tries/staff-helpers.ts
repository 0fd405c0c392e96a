import type { Node } from "web-tree-sitter";
import { bytesOfSmallBlob } from "../../files/blobs.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Scene } from "../../model/check.ts";
import { definitionsIn } from "../../syntax/calls.ts";
import type { Grammar } from "../../syntax/grammar.ts";
import { withParsed } from "../../syntax/parse.ts";
import { bracketsIn, withShown } from "./probe-text.ts";
import { distinct, idOf, type Try } from "./try.ts";

/** A function that staff wrote for their probes. */
interface Helper {
  readonly name: string;
  /** The words of each parameter: its name, and its type where the language states one. */
  readonly parameters: readonly (readonly string[])[];
}

/**
 * A probe that shows `summary(result, 3)` is blind to all that `summary` leaves out. These tries show the same result
 * through each other helper of that file that takes it. None shows it bare, since helpers also forgive what the handout
 * leaves free.
 */
export async function throughOtherHelpers(
  starts: readonly Try[],
  grammar: Grammar,
  assignment: Assignment,
): Promise<Try[]> {
  const tries: Try[] = [];
  for (const start of starts.filter(({ kind }) => kind === "probe")) {
    for (const helpers of await helpersByFile(start.origin.scene, grammar, assignment)) {
      const pairs = helpers.flatMap((from) => helpers.filter((to) => canReplace(to, from)).map((to) => ({ from, to })));
      const swaps = pairs.map(({ from, to }) => ({
        ...start,
        parts: start.parts.map((part) => swapped(part, from, to)),
      }));
      tries.push(...swaps.filter((one) => idOf(one) !== idOf(start)));
    }
  }
  return distinct(tries);
}

/** The check's `setup` counts as a file. A staff copy of a file that students write holds no helpers. */
function helpersByFile({ staffFiles, setup }: Scene, grammar: Grammar, assignment: Assignment): Promise<Helper[][]> {
  const { blobs, handIn } = assignment;
  const files = new Map<string, Uint8Array>(
    staffFiles
      .filter(({ file }) => ![...handIn.files, ...handIn.optionalFiles].includes(file))
      .map(({ file, blob }) => [file, bytesOfSmallBlob(blobs[blob])]),
  );
  if (setup !== undefined) files.set(`(setup)${Object.keys(grammar.parsers)[0]}`, Buffer.from(setup));
  return withParsed(grammar, files, (parsed) =>
    parsed.map(({ root }) =>
      definitionsIn(root, grammar.queries.functions).map(({ name, node }) => ({
        name,
        parameters: parametersOf(node),
      })),
    ),
  );
}

function parametersOf(node: Node): string[][] {
  const only = node.childForFieldName("parameter");
  const all = only ? [only] : node.childForFieldName("parameters")?.namedChildren.filter(({ isExtra }) => !isExtra);
  if (all !== undefined) return all.map(({ text }) => text.match(/\w+/g) ?? []);
  const inner = node.childForFieldName("declarator");
  return inner === null ? [] : parametersOf(inner);
}

/** Its parameters are like the first of the other's, in type or in name. */
function canReplace(to: Helper, from: Helper): boolean {
  return (
    to.name !== from.name &&
    to.parameters.length > 0 &&
    to.parameters.every((words, at) => words.some((word) => from.parameters[at]?.includes(word)))
  );
}

function swapped(statement: string, from: Helper, to: Helper): string {
  return withShown(statement, (subject, label) => {
    const call = bracketsIn(subject).find(({ text, end }) => text.startsWith("(") && end === subject.length);
    const [, owner, name] = /^((?:\w+(?:\.|::))*)(\w+)$/.exec(call?.after ?? "") ?? [];
    // Counted from the end, since a method's first parameter may be its own object.
    const kept = call?.items.slice(0, to.parameters.length - from.parameters.length || undefined) ?? [];
    const isSwapped = name === from.name && kept.length > 0;
    const shown = isSwapped ? `${owner}${to.name}(${kept.map(({ text }) => text).join(", ")})` : subject;
    return label === undefined ? shown : `${shown}, ${label}`;
  });
}
