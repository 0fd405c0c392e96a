import { languageNamed } from "../languages/table.ts";
import type { Action, Check, Expect } from "../model/check.ts";
import type { Cause } from "../model/observation.ts";
import { actionOf, commandOf, hasCheckCommands } from "./actions.ts";
import { expandCases, generateCases } from "./cases.ts";
import { asList, type SpecContext } from "./context.ts";
import { expectOf } from "./expectations.ts";
import { keptBy } from "./options.ts";
import type { WrittenLine } from "./schema.ts";
import type { WrittenCheck } from "./schema-check.ts";
import { type InheritedSettings, nestedSettings, withRoomToBuild } from "./settings.ts";
import type { Path } from "./source.ts";
import { hasTestCommand, longSuite, withFrameworks } from "./suites.ts";
import { withValidator } from "./validator.ts";

/** A check whose `requires` still holds names as they were written. */
export interface UnlinkedCheck {
  readonly check: Check;
  readonly line: string;
  /** The id of the spec's entry, which a table of cases shares. */
  readonly entry: string;
  readonly path: Path;
  readonly requires: readonly { readonly name: string; readonly path: Path }[];
}

/** In characters. Each case is a copy of its check, so a table times a generator can outgrow any memory. */
const LARGEST_EXPANSION = 50_000_000;

const DEFAULT_EXPECT: Partial<Record<Action["kind"], Expect>> = {
  run: { stdout: { kind: "golden" } },
  probe: { values: "golden" },
  dialogue: {},
};

export async function readChecks(
  context: SpecContext,
  line: WrittenLine,
  settings: InheritedSettings,
  linePath: Path,
): Promise<UnlinkedCheck[]> {
  const unlinked: UnlinkedCheck[] = [];
  // Goldens are files, and some file systems do not tell capitals apart.
  const taken = new Set<string>();
  for (const [index, entry] of (line.checks ?? []).entries()) {
    const path = [...linePath, "checks", index];
    const requires = [[line.requires, linePath] as const, [entry.requires, path] as const].flatMap(([names, owner]) =>
      asList(names).map((name) => ({ name, path: [...owner, "requires"] })),
    );
    const rows =
      (Array.isArray(entry.cases) ? entry.cases.length : 1) * (entry.generate ? (entry.generate.count ?? 100) : 1);
    if (rows * JSON.stringify({ ...entry, cases: undefined }).length > LARGEST_EXPANSION) {
      context.report(path, `its ${rows} cases are too large together`, "Use fewer, or make the check shorter.");
      continue;
    }
    for (const written of expandCases(context, entry, path)) {
      if (taken.has(written.id.toLowerCase()) && context.typedAt([...path, "id"]) !== undefined) {
        context.report([...path, "id"], `duplicate id "${written.id}"`, "Give each check of a line its own.");
      }
      taken.add(written.id.toLowerCase());
      const check = await checkOf(context, written, line, settings, path);
      if (check !== undefined) unlinked.push({ check, line: line.id, entry: entry.id, path, requires });
    }
  }
  return unlinked;
}

async function checkOf(
  context: SpecContext,
  written: WrittenCheck,
  line: WrittenLine,
  outer: InheritedSettings,
  path: Path,
): Promise<Check | undefined> {
  const suite = asList(longSuite(written.suite).files);
  const { scene, compare, database, validator, relativeTime } = nestedSettings(
    hasTestCommand(written) ? withRoomToBuild(outer, context) : outer,
    context,
    { ...written, "staff-files": [...asList(written["staff-files"]), ...suite] },
    path,
  );
  const read = await actionOf(context, written, path);
  if (read === undefined) return undefined;
  const plain =
    read.kind === "query" ? { ...read, database: database ?? [], hidden: written.hidden ?? line.hidden } : read;
  const byDefault = DEFAULT_EXPECT[plain.kind];
  for (const key of ["expect", "generate"] as const) {
    if (byDefault === undefined && written[key] !== undefined) {
      context.report([...path, key], `"${key}" does not go with "${plain.kind}"`, "It is for run, dialogue and probe.");
    }
  }
  const starts = plain.kind === "run" || plain.kind === "dialogue";
  const takesCommand = starts || plain.kind === "script";
  if (written.command !== undefined && !takesCommand) {
    const fix = "It is for run, dialogue and script.";
    context.report([...path, "command"], `"command" does not go with "${plain.kind}"`, fix);
  }
  const ownCommand = takesCommand ? commandOf(written.command ?? line.command) : undefined;
  const { build, language } = context.spec;
  const command = ownCommand ?? context.spec.command;
  if (starts && command === undefined && !context.damaged([])) {
    if (languageNamed(language) === undefined && hasCheckCommands(context.spec))
      context.report(path, `nothing says how to start a program in "${language}"`, 'Add a "command".');
    else if (languageNamed(language)?.runsQueries)
      context.report(path, `"${language}" has no program to run`, 'Use a "query" check, or add a "command".');
    else if (scene.main === undefined && context.spec["other-languages"] === undefined)
      context.report(path, "there is no program to run", 'Name it with "main".');
  }
  const startsByCommand =
    command !== undefined || (build !== undefined && languageNamed(language)?.buildMakesProgram === true);
  if (starts && startsByCommand && scene.preload !== undefined) {
    const problem = '"preload" cannot reach a program that the spec\'s own commands make and start';
    context.report([...path, "preload"], problem, "Remove it, or keep it to the probes.");
  }
  const countsEach = plain.kind === "suite" || plain.kind === "student-tests";
  if (written.validator !== undefined && plain.kind !== "run")
    context.report([...path, "validator"], `"validator" does not go with "${plain.kind}"`, "It is for run.");
  const action =
    written.generate === undefined
      ? withFrameworks(context, plain, scene)
      : await generatedAction(context, written, path);
  const expect =
    written.expect === undefined ? (byDefault ?? {}) : expectOf(context, written.expect, [...path, "expect"]);
  return {
    id: written.id,
    key: `${line.id}/${written.id}`,
    title: written.title ?? written.id,
    ...(written.tried !== undefined && { tried: written.tried.trimEnd() }),
    hint: hintOf(written.hint ?? line.hint),
    weight: written.weight ?? 1,
    // Students' tests run beside staff code, and could print it.
    hidden: plain.kind === "student-tests" || (written.hidden ?? line.hidden ?? false),
    partial: written.partial ?? countsEach,
    requires: [],
    requiresAny: [],
    keep: [...asList(written.keep), ...keptBy(scene)],
    scene: ownCommand === undefined ? scene : { ...scene, command: ownCommand },
    ...(relativeTime && !["build", "source", "structure"].includes(plain.kind) && { relativeTime }),
    action,
    expect,
    ...(validator && plain.kind === "run" && withValidator(context, validator, action, expect)),
    compare,
  };
}

function hintOf(written: WrittenCheck["hint"]): Check["hint"] {
  if (typeof written !== "object") return written;
  return written.map(({ text, when, mentions }) => ({
    text,
    ...(when !== undefined && { when: asList(when) as Cause[] }),
    ...(mentions !== undefined && { mentions: asList(mentions) }),
  }));
}

async function generatedAction(context: SpecContext, written: WrittenCheck, path: Path): Promise<Action> {
  const rows = await generateCases(context, written, path);
  const cases = await Promise.all(rows.map((row) => actionOf(context, row, path)));
  const scenery = ({ expect, setup, preload, "staff-files": files }: WrittenCheck): string =>
    JSON.stringify([expect, setup, preload, files]);
  if (rows.some((row) => scenery(row) !== scenery(written))) {
    context.report(
      [...path, "generate"],
      "a generated row fills in more than the run, dialogue or probe",
      "Move its placeholders there; the reference gives the answers.",
    );
  } else if (rows.length > 1 && new Set(cases.map((action) => JSON.stringify(action))).size === 1) {
    context.report([...path, "generate"], "no generated value is used", "Write {{name}} where a row's value goes.");
  }
  return { kind: "generated", cases: cases.filter((action) => action !== undefined) };
}
