import type { Tree } from "../model/data.ts";
import type { DeclaredType } from "../model/declaration.ts";
import { GraderError } from "../model/errors.ts";
import { type Grammar, type ParsedFile, placeIn } from "./grammar.ts";
import { withParsed } from "./parse.ts";

/** Read from syntax trees, so none of the student's code runs. */
export async function declarationsIn(grammar: Grammar, files: Tree): Promise<DeclaredType[]> {
  if (grammar.declarations === undefined) throw new GraderError("Goldstar cannot read this language's declarations.");
  const { read, standardParents = [], reopens } = grammar.declarations;
  const pieces = await withParsed(grammar, files, (parsed) =>
    parsed.flatMap((file) => read(file).map((type) => inCells(type, file))),
  );
  const named = (name: string): DeclaredType[] => pieces.filter((piece) => piece.name === name);
  const parentsOf = (name: string): readonly string[] =>
    named(name).length > 0
      ? named(name).flatMap(({ parents }) => parents)
      : standardParents.flatMap(([pattern, parent]) => (pattern.test(name) ? [parent] : [])).slice(0, 1);
  return pieces.map((piece) => {
    const parents = new Set(parentsOf(piece.name));
    for (const parent of parents) for (const above of parentsOf(parent)) parents.add(above);
    const own = reopens ? named(piece.name) : [piece];
    const members = [...own, ...[...parents].flatMap(named)].flatMap((type) => type.members);
    return { ...piece, parents: [...parents], members };
  });
}

function inCells(type: DeclaredType, parsed: ParsedFile): DeclaredType {
  if (parsed.cells === undefined) return type;
  const members = type.members.map((member) => ({ ...member, ...placeIn(parsed, member.line ?? type.line) }));
  return { ...type, ...placeIn(parsed, type.line), members };
}
