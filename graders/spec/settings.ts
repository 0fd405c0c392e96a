import { languageOf } from "../languages/table.ts";
import type { Compare, RelativeTime, Scene, StaffFile } from "../model/check.ts";
import type { Limits } from "../model/data.ts";
import { asList, itemPath, type SpecContext } from "./context.ts";
import { checkPattern } from "./expectations.ts";
import { staffFilesOf, textOrFixture } from "./fixtures.ts";
import { optionsIn } from "./options.ts";
import { databaseOf } from "./query.ts";
import type { WrittenSettings } from "./schema.ts";
import type { WrittenValidator } from "./schema-settings.ts";
import type { Path } from "./source.ts";
import { bytes, milliseconds } from "./units.ts";

/** What passes down from the spec to a rubric line, and on to a check. */
export interface InheritedSettings {
  readonly scene: Scene;
  readonly compare: Compare;
  readonly database?: readonly StaffFile[];
  readonly validator?: ValidatorSetting;
  readonly relativeTime?: RelativeTime;
}

/** A validator's keys, with those of the spec and the rubric line folded in, and where the last of them stand. */
export interface ValidatorSetting {
  readonly written: WrittenValidator;
  readonly path: Path;
}

type WrittenTime = NonNullable<NonNullable<WrittenSettings["limits"]>["time"]>;

const MB = 1024 * 1024;
const LONGEST_TIME = 24 * 3_600_000;
/** For the reference, while it is timed. */
const MEASURING_TIME = 60_000;
const RUN_LIMITS: Limits = { time: 5000, memory: 256 * MB, output: MB, processes: 64, disk: 32 * MB, files: 1000 };
export const BUILD_LIMITS: Limits = {
  time: 60_000,
  memory: 1024 * MB,
  output: MB,
  processes: 256,
  disk: 256 * MB,
  files: 10_000,
};

export function specSettings(context: SpecContext): InheritedSettings {
  const main = asList(context.spec.files).find((name) => !isGlob(name));
  const scene: Scene = { staffFiles: [], definitionsOnly: false, limits: RUN_LIMITS };
  return nestedSettings({ scene, compare: {} }, context, { main, ...context.spec }, []);
}

export function nestedSettings(
  outer: InheritedSettings,
  context: SpecContext,
  written: WrittenSettings,
  path: Path,
): InheritedSettings {
  const code = (key: "preload" | "setup"): string | undefined => {
    const own = written[key] === undefined ? undefined : textOrFixture(context, written[key], [...path, key]);
    return [outer.scene[key], own].filter(Boolean).join("\n") || undefined;
  };
  const filesOf = (inherited: readonly StaffFile[], hidden: boolean): StaffFile[] => {
    const own = asList(written["staff-files"]).flatMap((entry, i) =>
      (typeof entry !== "string" && entry.hidden === true) === hidden
        ? staffFilesOf(context, entry, itemPath([...path, "staff-files"], written["staff-files"], i))
        : [],
    );
    return [...new Map([...inherited, ...own].map((staff) => [staff.file, staff])).values()];
  };
  const hiddenFiles = filesOf(outer.scene.hiddenFiles ?? [], true);
  return {
    scene: {
      ...outer.scene,
      ...optionsIn(written, "scene"),
      main: written.main === undefined ? outer.scene.main : mainOf(written.main, context),
      staffFiles: filesOf(outer.scene.staffFiles, false),
      ...(hiddenFiles.length > 0 && { hiddenFiles }),
      preload: code("preload"),
      setup: code("setup"),
      seed: written.seed ?? outer.scene.seed,
      limits: limitsOf(context, outer.scene.limits, written.limits, [...path, "limits"]),
    },
    compare: compareOf(context, outer.compare, written.compare, [...path, "compare"]),
    database: written.database ? databaseOf(context, written.database, [...path, "database"]) : outer.database,
    validator: validatorOf(outer.validator, written.validator, [...path, "validator"]),
    relativeTime:
      written.limits?.time === undefined ? outer.relativeTime : relativeTimeOf(context, written.limits.time, path),
  };
}

/** With `from`, it is another validator. Without, its keys change the one that is inherited. */
function validatorOf(
  outer: ValidatorSetting | undefined,
  given: WrittenSettings["validator"],
  path: Path,
): ValidatorSetting | undefined {
  if (given === undefined) return outer;
  const written = typeof given === "string" ? { from: given } : given;
  return { written: written.from === undefined ? { ...outer?.written, ...written } : written, path };
}

function relativeTimeOf({ spec }: SpecContext, written: WrittenTime, path: Path): RelativeTime | undefined {
  if (typeof written === "string") return undefined;
  const line = spec.rubric[Number(path[1])];
  const check = line?.checks?.[Number(path[3])];
  return {
    group: line === undefined ? "the assignment" : [line.id, check?.id].filter(Boolean).join("/"),
    factor: written["times-reference"],
    atLeast: milliseconds(written["at-least"] ?? "1s"),
    also: asList(written.also),
  };
}

function timeOf(written: WrittenTime): number {
  return typeof written === "string"
    ? milliseconds(written)
    : Math.max(MEASURING_TIME, milliseconds(written["at-least"] ?? "1s"));
}

/** For a command that compiles as well as runs: each limit is at least the build's. */
export function withRoomToBuild(outer: InheritedSettings, context: SpecContext): InheritedSettings {
  const building = limitsOf({ ...context, report() {} }, BUILD_LIMITS, context.spec["build-limits"], []);
  const limits = { ...outer.scene.limits };
  for (const key of ["time", "memory", "output", "processes", "disk", "files"] as const)
    limits[key] = Math.max(limits[key], building[key]);
  return { ...outer, scene: { ...outer.scene, limits } };
}

export function limitsOf(context: SpecContext, outer: Limits, written: WrittenSettings["limits"], path: Path): Limits {
  const size = (key: "memory" | "output" | "disk"): number =>
    written?.[key] === undefined ? outer[key] : bytes(written[key]);
  const limits: Limits = {
    time: written?.time === undefined ? outer.time : timeOf(written.time),
    memory: size("memory"),
    output: size("output"),
    processes: written?.processes ?? outer.processes,
    disk: size("disk"),
    files: written?.files ?? outer.files,
  };
  for (const key of ["time", "memory", "output", "disk"] as const) {
    if (written?.[key] !== undefined && limits[key] === 0)
      context.report([...path, key], `the ${key} limit is zero`, "Raise it.");
  }
  if (typeof written?.time === "object" && milliseconds(written.time["at-least"] ?? "1s") === 0)
    context.report([...path, "time", "at-least"], "the least time limit is zero", "Raise it.");
  // A timer of more than 2^31 ms goes off at once, and the wall clock allows several times the limit.
  if (written?.time !== undefined && limits.time > LONGEST_TIME)
    context.report([...path, "time"], "the time limit is over a day", "Lower it.");
  return limits;
}

export function isGlob(name: string): boolean {
  return /[*?[{]/.test(name);
}

export function mainOf(written: string, { spec }: SpecContext): string {
  return languageOf(spec).mainOf?.(written) ?? written;
}

function compareOf(context: SpecContext, outer: Compare, written: WrittenSettings["compare"], path: Path): Compare {
  if (written === undefined) return outer;
  const mask = asList(written.mask);
  for (const [i, pattern] of mask.entries())
    checkPattern(context, pattern, itemPath([...path, "mask"], written.mask, i));
  if (written.ignore !== undefined) checkPattern(context, written.ignore, [...path, "ignore"]);
  return {
    exact: written.exact ?? outer.exact,
    bytes: written.bytes ?? outer.bytes,
    ignoreCase: written["ignore-case"] ?? outer.ignoreCase,
    ignoreWhitespace: written["ignore-whitespace"] ?? outer.ignoreWhitespace,
    trim: written.trim ?? outer.trim,
    tokens: written.tokens ?? outer.tokens,
    unordered: written.unordered ?? outer.unordered,
    rowOrder: rowOrderOf(written["row-order"]) ?? outer.rowOrder,
    columnNames: written["column-names"] ?? outer.columnNames,
    columnOrder: written["column-order"] ?? outer.columnOrder,
    index: written.index ?? outer.index,
    tolerance: written.tolerance ?? outer.tolerance,
    relativeTolerance: written["relative-tolerance"] ?? outer.relativeTolerance,
    ignore: written.ignore ?? outer.ignore,
    mask: mask.length > 0 ? mask : outer.mask,
    columns: written.columns ?? outer.columns,
  };
}

/** Where a key may be text, true and false arrive as the words that were typed. */
function rowOrderOf(written: Compare["rowOrder"] | string): Compare["rowOrder"] {
  if (typeof written !== "string") return written;
  return /^(true|false)$/i.test(written) ? written.toLowerCase() === "true" : [written];
}
