import type { Location } from "../../../model/data.ts";
import type { DeclaredType } from "../../../model/declaration.ts";
import { GraderError } from "../../../model/errors.ts";
import type { Task } from "../../language.ts";
import { rebalanced } from "../source/braces.ts";
import { ClassIndex, type Unit } from "../source/class-index.ts";
import { outlineOf, replacing, strayIn } from "../source/outline.ts";
import { packagesAreReal } from "../source/packages.ts";
import { isCompact, sourcesOf } from "../source/sources.ts";
import { edited, lineAt } from "../source/tokens.ts";
import type { CompilerPool } from "./compiler-pool.ts";
import type { FirstRounds } from "./first-rounds.ts";

/** The student's own types. Bodies are emptied first, so that no mistake inside one, nor a missing brace, hides a declaration. */
export async function declarationsOf(
  task: Task,
  compilers: CompilerPool,
  compiled?: FirstRounds,
): Promise<readonly DeclaredType[]> {
  const all = sourcesOf(task);
  const taken = new Set(all.flatMap(({ staff, outline }) => (staff ? [] : outline.types.map(({ name }) => name))));
  const sources = all.filter(({ staff, stem }) => !staff || !taken.has(stem));
  const classIndex = new ClassIndex(sources, task.sources, packagesAreReal(sources, task));
  const own = classIndex.units.filter(({ source, types }) => !source.staff && types.length > 0);
  const needed = classIndex.closure(own.filter(({ source }) => task.sources.includes(source.path)));

  const read = async (units: readonly Unit[]): Promise<DeclaredType[] | undefined> => {
    if (units.length === 0) return [];
    const whole = units.map(({ source, text }) => ({ path: source.path, text }));
    const earlier = compiled?.declarationsIn(whole);
    const texts = earlier ? whole : units.map((unit) => ({ path: unit.source.path, text: withoutBodies(unit) }));
    const compilation = earlier ?? (await compilers.compile({ goal: "declarations", sources: texts }));
    if ("wallClock" in compilation) throw new GraderError(compilation.reason);
    if ("cause" in compilation) return undefined;
    const placeOf = (source = -1, position = 0): Location | undefined => {
      const { path = "", text = "" } = texts[source] ?? {};
      return units[source]?.source.staff === false ? { file: path, line: lineAt(text, position) } : undefined;
    };
    return (compilation.types ?? []).flatMap(({ source, position, ...type }) => {
      const place = placeOf(source, position);
      const members = type.members.map(({ source, position, ...one }) => ({ ...one, ...placeOf(source, position) }));
      return place === undefined ? [] : [{ ...type, members, ...place }];
    });
  };
  return (await read([...classIndex.closure(own)])) ?? (await read([...needed])) ?? [];
}

/** Braces are mended here, since each JDK's parser would make something else of them. */
function withoutBodies(unit: Unit): string {
  const early = unit.outline.balanced && !isCompact(unit.source) ? strayIn(unit.outline)?.type : undefined;
  const reopened = early ? `${edited(unit.text, [{ start: early.end - 1, end: early.end }])}\n}` : unit.text;
  const text = unit.outline.balanced ? reopened : rebalanced(unit.text, unit.outline.tokens);
  const { bodies } = text === unit.text ? unit.outline : outlineOf(text);
  return edited(
    text,
    bodies.flatMap((body) => replacing(body, body.start + 1, "")),
  );
}
