import { isDeepStrictEqual } from "node:util";
import type { CompileError, Message } from "./messages.ts";
import type { Sources } from "./sources.ts";
import { type Arrangement, isStaffCode, type Probe } from "./staff-code.ts";

const DECLARED_TWICE = /conflict|redecl|redefinition|ambiguating|follows non-static|differ only in/;
const EXPANSION = /(?:expansion of|expanded from) macro '(\w+)'|macro ["'](\w+)["'] (?:passed|requires)/;
const AMBIGUOUS = /reference to '(\w+)' is ambiguous/;

/**
 * The student's code compiles alone, so an error beside a probe may come from a name that both use. Gives an
 * arrangement that keeps those two apart, or undefined if the error shows no such name. `probe` is where it arose.
 */
export function keptApart(
  error: CompileError,
  probe: Probe | undefined,
  arrangement: Arrangement,
  sources: Sources,
): Arrangement | undefined {
  const changes = probe === undefined ? amongHeaders(error, sources) : insideProbe(error, probe, sources);
  for (const change of changes) {
    const next = { ...arrangement };
    for (const key of Object.keys(change) as (keyof Arrangement)[]) {
      const had: readonly unknown[] = arrangement[key];
      const added = change[key]?.filter((item) => !had.some((old) => isDeepStrictEqual(old, item))) ?? [];
      Object.assign(next, { [key]: [...had, ...added] });
    }
    if (!isDeepStrictEqual(next, arrangement)) return next;
  }
  return undefined;
}

function amongHeaders(error: CompileError, sources: Sources): Partial<Arrangement>[] {
  const { files } = sources.task;
  const places = [error, ...error.notes];
  const [own, second] = places.filter(({ file }) => files.has(file));
  const meetsHeader = places.some(({ file }) => !files.has(file) && !isStaffCode(file));
  const name = own && DECLARED_TWICE.test(error.text) && nameAt(own, sources);
  if (!meetsHeader) return name && second && second.file !== own.file ? [{ renamed: [[own.file, name]] }] : [];
  // A header that defines a macro which the student does too must be left to, or the probe would lack it.
  const suspended = macrosOf(sources).filter((macro) => !/^_|^(NDEBUG|NULL|EOF|M_\w+|\w+_(MAX|MIN))$/.test(macro));
  return [...(name ? [{ kept: [name] }] : []), { suspended }];
}

function insideProbe(error: CompileError, { number: probe, code }: Probe, sources: Sources): Partial<Arrangement>[] {
  const macros = macrosOf(sources);
  const expanded = [error, ...error.notes].flatMap(({ text }) => text.match(EXPANSION)?.slice(1) ?? []);
  // GCC does not always say that a slip of syntax came out of a macro.
  const inLine = /^expected/.test(error.text) ? (code.split("\n")[error.line - 1]?.match(/\w+/g) ?? []) : [];
  const suspects = [...expanded.reverse(), ...inLine].filter((name) => macros.includes(name));
  const ambiguous = error.text.match(AMBIGUOUS)?.[1];
  return [
    { headers: sources.dialect.headersFor(error.text) },
    ...(ambiguous === undefined ? [] : [{ preferred: [[probe, ambiguous]] as const }]),
    ...suspects.map((macro) => ({ undefined: [[probe, macro]] as const })),
  ];
}

function macrosOf(sources: Sources): string[] {
  return sources.find(/^[ \t]*#[ \t]*define[ \t]+(\w+)/gm);
}

function nameAt({ file, line, column }: Message, sources: Sources): string | undefined {
  const text = sources.text(file).split("\n")[line - 1] ?? "";
  return text.slice(column - 1).match(/^(?:(?:struct|union|enum)\s+)?(\w+)/)?.[1];
}
