// In the staff's suite, what a student has not written costs only the tests that reach it. The code that cannot be built
// is replaced by a call that ends the process, so no test can catch it and take it for the error that it expects.
import type { Fault } from "../../model/observation.ts";
import type { Compiler, Job, Made } from "./compiler.ts";
import type { RuntimePart } from "./dialect.ts";
import { buildFailure, probeFailure } from "./faults.ts";
import { type CompileError, errorsIn } from "./messages.ts";
import { blanked, Sources } from "./sources.ts";

/** An error in a template is told only for the first test that uses it, so each such test takes a round. */
const MOST_ROUNDS = 30;
const UNDEFINED = /undefined reference to [`'](.+)'|undefined symbol: (.+)/g;
const ENDS_A_SIGNATURE = /\)\s*(?:(?:const|noexcept|override|final)\s*)*$/;

/** Why each replaced piece could not be built. Its call of `goldstar_unbuilt` gives its place here. */
export type Unbuilt = Fault[];

export function isStaffSuite(sources: Sources): boolean {
  return sources.suite().length > 0 && !sources.suite().some(sources.isStudents);
}

/** Compiles one of the staff's files with each function that has an error replaced, a test's body among them. */
export async function withoutBrokenFunctions(
  compiler: Compiler,
  job: Job,
  refused: string,
  unbuilt: Unbuilt,
): Promise<Uint8Array | undefined> {
  const { sources, units: [name = ""] = [] } = job;
  const { task, dialect } = sources;
  let text = sources.text(name);
  for (let round = 0, said = refused; round < MOST_ROUNDS; round++) {
    const bodies = functionBodies(text);
    const errors = errorsIn(said).map((error) => ({ error, body: bodyWith(error, name, text, bodies) }));
    if (errors[0]?.body === undefined) return undefined;
    for (const body of bodies.toReversed()) {
      const { error } = errors.find((one) => one.body === body) ?? {};
      if (error === undefined) continue;
      const lines = text.slice(body.start, body.end).replace(/[^\n]/g, "");
      const call = `{ goldstar_unbuilt(${unbuilt.push(probeFailure(error, sources)) - 1});${lines}}`;
      text = text.slice(0, body.start) + call + text.slice(body.end);
    }
    const whole = `#include "../support/${dialect.header}"\n#line 1 "${name}"\n${text}`;
    const edited = new Sources({ ...task, files: new Map([...task.files, [name, Buffer.from(whole)]]) }, dialect);
    const made = await compiler.object({ ...job, sources: edited });
    if (!("refused" in made)) return "cause" in made ? undefined : made;
    said = made.refused;
  }
  return undefined;
}

/** Links the program again, with a body for each function that is declared and has none. */
export async function withMissingFunctions(
  compiler: Compiler,
  job: Job,
  linked: { readonly objects: readonly Uint8Array[]; readonly runtime: readonly RuntimePart[] },
  refused: string,
  unbuilt: Unbuilt,
): Promise<Made | undefined> {
  const namesIn = (said: string): string[] => [...said.matchAll(UNDEFINED)].map(([, gnu, lld]) => gnu ?? lld ?? "");
  const written = namesIn(refused);
  // A variable or a class's table of virtual functions cannot be stood in for.
  if (written.length === 0 || !written.every((name) => name.includes("("))) return undefined;
  const { objects, runtime } = linked;
  const again = await compiler.program({ ...job, flags: ["-Wl,--no-demangle"] }, objects, runtime);
  const symbols = "refused" in again ? namesIn(again.refused) : [];
  if (symbols.length !== written.length) return undefined;
  const bodies = [...new Set(symbols)].map((symbol, at) => {
    const fault = buildFailure(`undefined reference to '${written[symbols.indexOf(symbol)]}'`, job.sources);
    const declared = `void goldstar_missing_${at}()`;
    return `${declared} __asm__("${symbol}"); ${declared} { goldstar_unbuilt(${unbuilt.push(fault) - 1}); }`;
  });
  const missing = [`#include "../support/${job.sources.dialect.header}"`, ...bodies, ""].join("\n");
  return compiler.program({ ...job, generated: { ...job.generated, missing } }, objects, runtime);
}

interface Span {
  readonly start: number;
  readonly end: number;
}

/** The outermost blocks that follow a list of parameters or a macro's arguments, with their braces. */
function functionBodies(text: string): Span[] {
  const code = blanked(text).replace(/^[ \t]*#(?:.*\\\n)*.*/gm, (lines) => lines.replace(/[^\n]/g, " "));
  const bodies: Span[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: brace, index } of code.matchAll(/[{}]/g)) {
    if (depth > 0) {
      depth += brace === "{" ? 1 : -1;
      if (depth === 0) bodies.push({ start, end: index + 1 });
    } else if (brace === "{" && opensFunction(code.slice(Math.max(0, index - 2000), index)))
      [start, depth] = [index, 1];
  }
  return bodies;
}

/** The macro TEST_SUITE opens a namespace, whose tests are each a function. */
function opensFunction(before: string): boolean {
  return ENDS_A_SIGNATURE.test(before.trimEnd().slice(-80)) && !/\bTEST_SUITE\s*\([^{};]*$/.test(before);
}

function bodyWith(error: CompileError, file: string, text: string, bodies: readonly Span[]): Span | undefined {
  const places = [error, ...error.reachedFrom, ...error.notes.filter((note) => /macro/.test(note.text))];
  const lines = text.split("\n");
  const offsets = places
    .filter((place) => place.file === file)
    .map(({ line, column }) => lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column - 1));
  return offsets.flatMap((at) => bodies.find(({ start, end }) => start <= at && at < end) ?? [])[0];
}
