import type { Dialect } from "./dialect.ts";

/** One probe among those that are compiled together. `number` names its function, and its lines in messages. */
export interface Probe {
  readonly number: number;
  readonly code: string;
}

/** How probes are set beside the student's code. All but `seen` is there to keep their names apart. */
export interface Arrangement {
  /** The student's files that are included, before the probes' own `#include` lines. */
  readonly seen: readonly string[];
  /** Standard headers that the probes need, and that neither they nor the student include. */
  readonly headers: readonly string[];
  /** The student's macros, which are off while standard headers are read. */
  readonly suspended: readonly string[];
  /** The student's names, which standard headers declare under others. */
  readonly kept: readonly string[];
  /** Names that two seen files both define, each with the file in which it is renamed. */
  readonly renamed: readonly (readonly [file: string, name: string])[];
  /** The student's macros that are off inside one probe. */
  readonly undefined: readonly (readonly [probe: number, macro: string])[];
  /** Names that mean the student's own inside one probe, where the standard library has them too. */
  readonly preferred: readonly (readonly [probe: number, name: string])[];
}

const AROUND_PROBES = "<check>";
const INCLUDE = /^\s*#\s*include\b/;

export function arrangementOf(seen: readonly string[], { headersForShow }: Dialect): Arrangement {
  return { seen, headers: headersForShow, suspended: [], kept: [], renamed: [], undefined: [], preferred: [] };
}

export function isStaffCode(file: string): boolean {
  return /^<check( \d+)?>$/.test(file);
}

/** The number of the probe whose lines the compiler calls by this name. */
export function probeIn(file: string): number | undefined {
  const number = file.match(/^<check (\d+)>$/)?.[1];
  return number === undefined ? undefined : Number(number);
}

export function includeLines(code: string): string[] {
  return code.split("\n").filter((line) => INCLUDE.test(line));
}

/** `includes` go to the top of the file, and each probe becomes a function. */
export function probesSource(
  probes: readonly Probe[],
  includes: readonly string[],
  arrangement: Arrangement,
  dialect: Dialect,
): string {
  const { seen, headers, suspended, kept, renamed } = arrangement;
  const lines = [
    ...seen.map((name) => `#include "${name}"`),
    ...includes,
    ...headers.map((one) => `#include <${one}>`),
  ];
  const apart = (line: string, at: number): string[] => {
    const file = line.match(/"(?:\.\/)?(.+)"/)?.[1];
    const names = file === undefined ? kept : renamed.filter(([one]) => one === file).map(([, name]) => name);
    const defines = names.map((name) => `#define ${name} goldstar_own_${at}_${name}`);
    return withoutMacros([...names, ...(file === undefined ? suspended : [])], [...defines, line]);
  };
  const functionOf = ({ number, code }: Probe): string[] => {
    const own = (pairs: Arrangement["undefined"]): string[] =>
      pairs.flatMap(([of, name]) => (of === number ? name : []));
    const opening = own(arrangement.preferred).map((name) => `using ::${name};`);
    const body = bodyOf(code, `<check ${number}>`);
    return withoutMacros(own(arrangement.undefined), [
      ...[`void goldstar_probe_${number}(void) { GOLDSTAR_IN_SCOPE`, ...opening, "{", ...body, ";} goldstar_end(); }"],
    ]);
  };
  return [
    `#include "../support/${dialect.header}"`,
    `#line 1 "${AROUND_PROBES}"`,
    ...lines.flatMap(apart),
    ...showing(dialect),
    ...probes.flatMap(functionOf),
    "",
  ].join("\n");
}

/** The `main` of a program that holds these probes. The runtime knows which of them to run. */
export function entrySource(numbers: readonly number[], dialect: Dialect): string {
  return [
    `#include "../support/${dialect.header}"`,
    ...numbers.map((number) => `void goldstar_probe_${number}(void);`),
    "int main(void) {",
    "switch (goldstar_chosen()) {",
    ...numbers.map((number) => `case ${number}: goldstar_probe_${number}(); break;`),
    "} return 0; }",
    "",
  ].join("\n");
}

/** The priority puts it before the student's own constructors, where the system has priorities. */
export function preloadSource(code: string, dialect: Dialect): string {
  return [
    `#include "../support/${dialect.header}"`,
    ...includeLines(code),
    ...dialect.headersForShow.map((name) => `#include <${name}>`),
    ...showing(dialect),
    "__attribute__((constructor(102))) static void goldstar_preload(void) { GOLDSTAR_IN_SCOPE goldstar_start(); {",
    ...bodyOf(code, AROUND_PROBES),
    ";} }",
    "",
  ].join("\n");
}

/** Read a second time, the header defines `show`. That comes after the student's code, which may have its own. */
function showing({ header, strict }: Dialect): string[] {
  return [`#include "../support/${header}"`, ...strict.map((warning) => `#pragma GCC diagnostic error "-W${warning}"`)];
}

function bodyOf(code: string, name: string): string[] {
  return [`#line 1 "${name}"`, ...code.split("\n").map((line) => (INCLUDE.test(line) ? "" : line))];
}

function withoutMacros(names: readonly string[], lines: readonly string[]): string[] {
  return [
    ...names.flatMap((name) => [`#pragma push_macro("${name}")`, `#undef ${name}`]),
    ...lines,
    ...names.flatMap((name) => [`#undef ${name}`, `#pragma pop_macro("${name}")`]),
  ];
}
