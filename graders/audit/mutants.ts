import { decodeSaved } from "../files/encoding.ts";
import { hashBytes, hashData } from "../files/hash.ts";
import { languageNamed } from "../languages/table.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Work } from "../model/work.ts";
import { cleaned } from "../spec/fixtures.ts";
import { embeddingOf, type ParsedFile } from "../syntax/grammar.ts";
import { withParsed } from "../syntax/parse.ts";
import { type Mutation, mutationsIn, type Operator } from "./mutations.ts";

/** The reference with one small change. */
export interface Mutant {
  /** From the changed lines and not their numbers, so that a dismissal outlives edits elsewhere in the file. */
  readonly id: string;
  readonly file: string;
  readonly line: number;
  readonly operator: Operator;
  /** The changed lines, each behind `-` or `+`. */
  readonly diff: string;
  /** The whole file. */
  readonly text: string;
}

export async function canMutate({ toolchain }: Assignment): Promise<boolean> {
  return (await languageNamed(toolchain.language)?.syntax?.())?.mutation !== undefined;
}

export async function mutantsOf(assignment: Assignment, reference: Work): Promise<Mutant[]> {
  const grammar = await languageNamed(assignment.toolchain.language)?.syntax?.();
  const rules = grammar?.mutation;
  if (grammar === undefined || rules === undefined) return [];
  const checks = checksOf(assignment);
  // Code that staff supply is not the students' to get wrong, and model tests are not the program.
  const supplied = new Set(checks.flatMap(({ scene }) => scene.staffFiles.map(({ blob }) => blob)));
  const tests = checks.flatMap(({ action }) => (action.kind === "student-tests" ? action.files : []));
  const own = new Map(
    [...reference.files].filter(([file, bytes]) => !supplied.has(hashBytes(cleaned(bytes))) && !tests.includes(file)),
  );
  const all = await withParsed(grammar, own, (parsed) =>
    parsed.flatMap((source) => {
      const saved = decodeSaved(own.get(source.file) ?? new Uint8Array())?.text ?? "";
      return mutationsIn(source.root, grammar.roles, rules)
        .map((edit) => mutantOf(source, edit))
        .map((mutant) => ({ ...mutant, text: embeddingOf(grammar, source.file).withCode(saved, mutant.text) }));
    }),
  );
  const seen = new Map<string, number>();
  return [...new Map(all.map((mutant) => [`${mutant.file}\0${mutant.text}`, mutant])).values()].map((mutant) => {
    const twins = seen.get(mutant.id) ?? 0;
    seen.set(mutant.id, twins + 1);
    return twins === 0 ? mutant : { ...mutant, id: `${mutant.id}-${twins + 1}` };
  });
}

export function withMutant(reference: Work, { file, text }: Mutant): Work {
  return { ...reference, files: new Map(reference.files).set(file, Buffer.from(text)) };
}

function mutantOf({ file, text }: ParsedFile, { operator, node, replacement }: Mutation): Mutant {
  const start = text.lastIndexOf("\n", node.startIndex - 1) + 1;
  const end = `${text}\n`.indexOf("\n", node.endIndex);
  const before = text.slice(start, end);
  const after = text.slice(start, node.startIndex) + replacement + text.slice(node.endIndex, end);
  const marked = (sign: string, lines: string): string => lines.replace(/^/gm, `${sign} `);
  return {
    id: hashData([file, before.trim(), after.trim()]).slice(0, 8),
    file,
    line: node.startPosition.row + 1,
    operator,
    diff: `${marked("-", before)}\n${marked("+", after)}`,
    text: text.slice(0, start) + after + text.slice(end),
  };
}
