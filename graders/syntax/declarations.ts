import type { Tree } from "../model/data.ts";
import type { DeclaredType } from "../model/declaration.ts";
import { GraderError } from "../model/errors.ts";
import { cDeclarations } from "./declarations-c.ts";
import { pythonDeclarations } from "./declarations-python.ts";
import { rubyDeclarations } from "./declarations-ruby.ts";
import { type ParsedFile, withParsed } from "./parse.ts";

/** Each gives a type's own members and direct parents. Java's compiler reads Java. */
const READERS: Readonly<Record<string, (parsed: ParsedFile) => DeclaredType[]>> = {
  python: pythonDeclarations,
  ruby: rubyDeclarations,
  c: cDeclarations,
};

/** The parents of the standard errors that students' own most often extend. */
const STANDARD_PARENTS: Readonly<Record<string, readonly (readonly [RegExp, string])[]>> = {
  python: [
    [/^(Key|Index)Error$/, "LookupError"],
    [/^(ZeroDivision|Overflow)Error$/, "ArithmeticError"],
    [/^(FileNotFound|Permission|IO)Error$/, "OSError"],
    [/^(NotImplemented|Recursion)Error$/, "RuntimeError"],
    [/Error$|^StopIteration$/, "Exception"],
    [/^Exception$/, "BaseException"],
  ],
  ruby: [
    [/^KeyError$|^StopIteration$/, "IndexError"],
    [/^(Standard|NotImplemented|Script)Error$/, "Exception"],
    [/Error$/, "StandardError"],
  ],
};

/** Read from syntax trees, so none of the student's code runs. */
export async function declarationsIn(language: string, files: Tree): Promise<DeclaredType[]> {
  const read = READERS[language];
  if (read === undefined) throw new GraderError(`Goldstar cannot read the declarations of ${language}.`);
  const pieces = await withParsed(language, files, (parsed) => parsed.flatMap(read));
  const named = (name: string): DeclaredType[] => pieces.filter((piece) => piece.name === name);
  const parentsOf = (name: string): readonly string[] =>
    named(name).length > 0
      ? named(name).flatMap(({ parents }) => parents)
      : ((STANDARD_PARENTS[language]?.find(([pattern]) => pattern.test(name))?.slice(1) as string[] | undefined) ?? []);
  return pieces.map((piece) => {
    const parents = new Set(parentsOf(piece.name));
    for (const parent of parents) for (const above of parentsOf(parent)) parents.add(above);
    // Ruby may reopen a class, in any file.
    const own = language === "ruby" ? named(piece.name) : [piece];
    const members = [...own, ...[...parents].flatMap(named)].flatMap((type) => type.members);
    return { ...piece, parents: [...parents], members };
  });
}
