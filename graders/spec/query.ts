import picomatch from "picomatch";
import type { ActionOf, StaffFile } from "../model/check.ts";
import { type Aspect, TABLE_ASPECTS } from "../model/query.ts";
import { asList, itemPath, type SpecContext } from "./context.ts";
import { staffFilesOf, textOrFixture } from "./fixtures.ts";
import type { WrittenSettings } from "./schema.ts";
import type { WrittenCheck } from "./schema-check.ts";
import type { Path } from "./source.ts";
import { didYouMean } from "./spelling.ts";

/** The check fills in the database, which is a setting. */
export function readQuery(
  context: SpecContext,
  written: NonNullable<WrittenCheck["query"]>,
  path: Path,
): ActionOf<"query"> {
  const { file, part, after, judge, tables } = typeof written === "string" ? { file: written } : written;
  const handedIn = [...asList(context.spec.files), ...asList(context.spec["optional-files"])];
  if (!handedIn.includes(file) && !picomatch.isMatch(file, handedIn) && !context.damaged([]))
    context.report(path, `"${file}" is not handed in`, didYouMean(file, handedIn).trim() || 'Add it to "files".');
  if (part !== undefined && !/\d[a-z]?$/i.test(part))
    context.report([...path, "part"], `the part "${part}" has no number`, "Give a label such as Q3 or Part 2b.");
  const aspects = asList(judge).flatMap((name) => (name === "tables" ? TABLE_ASPECTS : (name as Aspect)));
  return {
    kind: "query",
    file,
    database: [],
    ...(part !== undefined && { part }),
    ...(after !== undefined && { after: textOrFixture(context, after, [...path, "after"]) }),
    ...(judge !== undefined && { judge: aspects }),
    ...(tables !== undefined && { tables: asList(tables) }),
  };
}

export function databaseOf(context: SpecContext, written: WrittenSettings["database"], path: Path): StaffFile[] {
  return asList(written).flatMap((name, index) => staffFilesOf(context, name, itemPath(path, written, index)));
}
