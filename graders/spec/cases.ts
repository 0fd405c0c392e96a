import { runInNewContext } from "node:vm";
import { loadModules } from "../checks/script-modules.ts";
import type { Json } from "../model/data.ts";
import { messageOf } from "../model/errors.ts";
import type { Generate, Random } from "../model/script.ts";
import { casesInFolder, withCase } from "./case-folder.ts";
import type { SpecContext } from "./context.ts";
import type { WrittenCaseFolder, WrittenCheck } from "./schema-check.ts";
import { readScript } from "./script-code.ts";
import type { Path } from "./source.ts";
import { didYouMean } from "./spelling.ts";

/** A cell has both readings: `007` is those three characters in text, and 7 among expected values. */
type CaseRow = ReadonlyMap<string, { readonly value: Json; readonly text: string; readonly items?: readonly string[] }>;

const PLACEHOLDER = /\{\{([A-Za-z_][\w-]*)\}\}/g;
const GENERATOR_TIMEOUT = 20_000;

/** The checks that one entry of the spec stands for. */
export function expandCases(context: SpecContext, written: WrittenCheck, path: Path): readonly WrittenCheck[] {
  const { cases, ...template } = written;
  if (cases === undefined) return [written];
  if (!Array.isArray(cases)) return folderCases(context, template, cases, path);
  return cases.map((cells, index) => {
    const row = rowOf(cells, (...steps) => context.typedAt([...path, "cases", index, ...steps]));
    const name = row.get("id")?.text ?? String(index + 1);
    const check = filled(context, template, row, [...path, "cases", index]);
    const title =
      check.title !== undefined && check.title === template.title ? `${check.title} (${name})` : check.title;
    return { ...check, id: caseId(template.id, name), title };
  });
}

/** The check once for each distinct generated row, smallest first. */
export async function generateCases(
  context: SpecContext,
  written: WrittenCheck,
  path: Path,
): Promise<readonly WrittenCheck[]> {
  const { generate: options, ...template } = written;
  if (options === undefined) return [];
  const place = [...path, "generate", "script"];
  const code = await readScript(context, options.script, place);
  if (code === undefined) return [];
  try {
    const run = (): string[] => {
      const generate = loadModules(code).generate as Generate;
      const random = seeded(options.seed ?? 1);
      return Array.from({ length: options.count ?? 100 }, (_, index) => JSON.stringify(generate(random, index)));
    };
    const rows: string[] = runInNewContext("run()", { run }, { timeout: GENERATOR_TIMEOUT });
    if (!rows.every((row) => row?.startsWith("{"))) throw new Error("it returned something other than an object");
    if (run().join() !== rows.join()) throw new Error("its rows differ from one call to the next");
    const distinct = [...new Set(rows)].sort(
      (a, b) => a.length - b.length || a.localeCompare(b, "en", { numeric: true }),
    );
    return distinct.map((row) =>
      filled(
        context,
        template,
        rowOf(JSON.parse(row), () => undefined),
        place,
      ),
    );
  } catch (error) {
    context.report(
      place,
      `the generator failed (${messageOf(error)})`,
      "Export generate(random, index), which returns a row made with `random` alone.",
    );
    return [];
  }
}

function folderCases(
  context: SpecContext,
  template: WrittenCheck,
  folder: WrittenCaseFolder,
  path: Path,
): readonly WrittenCheck[] {
  const place = [...path, "cases", "folder"];
  if ([template.run, template.script, template.command, folder.command].every((way) => way === undefined))
    context.report(place, "a folder of cases needs a run", "Add `run: {}`, or a script.");
  return casesInFolder(context, folder, [...path, "cases"]).map((one) => {
    const { name } = one;
    const check = filled(
      context,
      template,
      rowOf({ name }, () => undefined),
      place,
    );
    const title =
      check.title !== undefined && check.title === template.title ? `${check.title} (${name})` : check.title;
    return withCase(context, { ...check, id: caseId(template.id, name), title }, one, place);
  });
}

function caseId(entry: string, name: string): string {
  return `${entry}-${name.replace(/[^A-Za-z0-9_.-]+/g, "-")}`;
}

function rowOf(cells: Readonly<Record<string, Json>>, typedAt: (...steps: Path) => string | undefined): CaseRow {
  const textOf = (value: Json, ...steps: Path): string =>
    typedAt(...steps) ?? (typeof value === "string" ? value : JSON.stringify(value));
  return new Map(
    Object.entries(cells).map(([name, value]) => {
      const items = Array.isArray(value) ? value.map((item, i) => textOf(item, name, i)) : undefined;
      return [name, { value, text: textOf(value, name), items }];
    }),
  );
}

function filled(context: SpecContext, template: WrittenCheck, row: CaseRow, place: Path): WrittenCheck {
  const whole = (value: unknown): ReturnType<CaseRow["get"]> =>
    typeof value === "string" && /^\{\{[^{}]+\}\}$/.test(value) ? row.get(value.slice(2, -2)) : undefined;
  const fillText = (text: string, isCode: boolean): string =>
    text.replace(PLACEHOLDER, (placeholder, name: string) => {
      // In code, {{x}} may be a nested array, so only a likely misspelling is an error there.
      const advice = row.has(name) ? "" : didYouMean(name, row.keys()).trim();
      if (!row.has(name) && (!isCode || (advice !== "" && name.length > 3))) {
        context.report(place, `a row has no "${name}"`, advice || "Give every row a value for it.");
      }
      return row.get(name)?.text ?? placeholder;
    });
  const fill = (value: unknown, keys: readonly string[]): unknown => {
    const isData = keys[1] === "values" || keys[1] === "params";
    if (isData && whole(value) !== undefined) return whole(value)?.value;
    if (typeof value === "string")
      return fillText(value, ["probe", "setup", "preload", "command"].includes(keys[0] ?? ""));
    if (Array.isArray(value))
      return value.flatMap(
        (item): readonly unknown[] => (keys[1] === "args" && whole(item)?.items) || [fill(item, keys)],
      );
    if (value === null || typeof value !== "object") return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [fillText(key, false), fill(item, [...keys, key])]),
    );
  };
  return fill(template, []) as WrittenCheck;
}

/** Goldens depend on this exact sequence, so it is written out here and must never change. */
export function seeded(seed: number): Random {
  let state = seed >>> 0;
  const float = (): number => {
    state = (state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
  const int = (low: number, high: number): number => low + Math.floor(float() * (high - low + 1));
  return { float, int, pick: <T>(items: readonly T[]): T => items[int(0, items.length - 1)] as T };
}
