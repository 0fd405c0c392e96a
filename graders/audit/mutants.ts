import { bytesOfSmallBlob } from "../files/blobs.ts";
import { decodeSaved } from "../files/encoding.ts";
import { hashBytes, hashData } from "../files/hash.ts";
import { languageNamed } from "../languages/table.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import type { Tree } from "../model/data.ts";
import type { Work } from "../model/work.ts";
import { cleaned } from "../spec/fixtures.ts";
import { embeddingOf, type Grammar, type MutationRules, placeIn } from "../syntax/grammar.ts";
import type { Mutation } from "../syntax/mutation.ts";
import { withParsed } from "../syntax/parse.ts";
import { edited } from "./edited.ts";
import { CallGraph } from "./functions.ts";
import { mistakesIn, mutationsIn } from "./mutations.ts";

/** The reference with one planted bug. */
export interface Mutant {
  /** From the changed lines and not their numbers, so that a dismissal outlives edits elsewhere in the file. */
  readonly id: string;
  readonly file: string;
  /** In a notebook, the cell in which `line` counts. */
  readonly cell?: number;
  readonly line: number;
  readonly operator: string;
  /** The changed lines, each behind `-` or `+`. */
  readonly diff: string;
  /** The whole file. */
  readonly text: string;
  /** The function that it is in, and then the other names through which a check can reach it. */
  readonly reachedBy: readonly string[];
}

export async function canMutate({ toolchain }: Assignment): Promise<boolean> {
  const language = languageNamed(toolchain.language);
  return language?.mutator !== undefined || (await language?.syntax?.())?.mutation !== undefined;
}

export async function mutantsOf(assignment: Assignment, reference: Work): Promise<Mutant[]> {
  const language = languageNamed(reference.program?.language ?? assignment.toolchain.language);
  const [grammar, mutator] = [await language?.syntax?.(), await language?.mutator?.()];
  const own = ownFiles(assignment, reference);
  const all = grammar?.mutation
    ? await fromSyntax(own, grammar, grammar.mutation, assignment)
    : [...own].flatMap(([file, bytes]) => {
        const isSource = language?.extensions.some((extension) => file.endsWith(extension));
        const text = textOf(bytes);
        return (isSource ? (mutator?.(text) ?? []) : []).map((one) => mutantOf(file, text, one, []));
      });
  const seen = new Map<string, number>();
  const numbered = [...new Map(all.map((mutant) => [`${mutant.file}\0${mutant.text}`, mutant])).values()].map(
    (mutant) => {
      const twins = seen.get(mutant.id) ?? 0;
      seen.set(mutant.id, twins + 1);
      return twins === 0 ? mutant : { ...mutant, id: `${mutant.id}-${twins + 1}` };
    },
  );
  const files = [...own.keys()];
  return numbered.sort(
    (a, b) => files.indexOf(a.file) - files.indexOf(b.file) || (a.cell ?? 0) - (b.cell ?? 0) || a.line - b.line,
  );
}

/** Code that staff supply is not the students' to get wrong, and model tests are not the program. */
export function ownFiles(assignment: Assignment, reference: Work): Tree {
  const checks = checksOf(assignment);
  const supplied = new Set(checks.flatMap(({ scene }) => scene.staffFiles.map(({ blob }) => blob)));
  const tests = checks.flatMap(({ action }) => (action.kind === "student-tests" ? action.files : []));
  return new Map(
    [...reference.files].filter(([file, bytes]) => !supplied.has(hashBytes(cleaned(bytes))) && !tests.includes(file)),
  );
}

export function withMutant(reference: Work, { file, text }: Mutant): Work {
  return { ...reference, files: new Map(reference.files).set(file, Buffer.from(text)) };
}

/** Every word of the code that a check runs beside the student's. */
export function wordsOf({ action, scene }: Check, { blobs }: Assignment): Set<string> {
  const files = scene.staffFiles.map(({ blob }) => bytesOfSmallBlob(blobs[blob]).toString());
  const probes = (action.kind === "generated" ? action.cases : [action]).map((one) =>
    one.kind === "probe" ? one.code : "",
  );
  const isCode = action.kind === "suite" || probes.some(Boolean);
  return new Set((isCode ? [...probes, scene.setup, ...files] : []).join("\n").match(/[\w$]+[?!]?/g));
}

/** Those that change one symbol come first and win over their equals: their ids are in users' dismissals. */
function fromSyntax(files: Tree, grammar: Grammar, rules: MutationRules, assignment: Assignment): Promise<Mutant[]> {
  const staffWords = new Set(checksOf(assignment).flatMap((check) => [...wordsOf(check, assignment)]));
  return withParsed(grammar, files, (parsed) => {
    const graph = new CallGraph(parsed, grammar, staffWords);
    const madeBy = (find: typeof mutationsIn): Mutant[] =>
      parsed.flatMap(({ file, text, root, cells }) =>
        find(root, grammar.roles, rules).flatMap((one) => {
          const node = root.descendantForIndex(placeOf(one)) ?? root;
          if (one.showsAfterReturn && graph.runsOnce(node)) return [];
          const mutant = mutantOf(file, text, one, graph.namesReaching(node));
          const whole = embeddingOf(grammar, file).withCode(textOf(files.get(file)), mutant.text);
          return { ...mutant, ...placeIn({ file, cells }, mutant.line), text: whole };
        }),
      );
    const small = madeBy(mutationsIn);
    const taken = new Set(small.map(({ text }) => text));
    return [...small, ...madeBy(mistakesIn).filter(({ text }) => !taken.has(text))];
  });
}

function mutantOf(file: string, code: string, mutation: Mutation, reachedBy: readonly string[]): Mutant {
  const { text, before, after, diff } = edited(code, mutation.edits);
  const line = code.slice(0, placeOf(mutation)).split("\n").length;
  const id = hashData([file, before.trim(), after.trim()]).slice(0, 8);
  return { id, file, line, operator: mutation.operator, diff, text, reachedBy };
}

/** An edit that only makes room for another, such as a new field, comes before it. */
function placeOf({ edits }: Mutation): number {
  const { start = 0, end = 0, text = "" } = edits.at(-1) ?? {};
  return start === end && text.startsWith("\n") ? start - 1 : start;
}

function textOf(bytes: Uint8Array | undefined): string {
  return (bytes && decodeSaved(bytes)?.text) ?? "";
}
