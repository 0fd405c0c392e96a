import { SourceMap } from "node:module";
import { transform } from "sucrase";
import { hashTree } from "../../files/hash.ts";
import { asBuffer } from "../../files/text.ts";
import type { Tree } from "../../model/data.ts";
import { type Fault, NOTHING_OBSERVED, type Observation } from "../../model/observation.ts";
import { counted } from "../../model/wording.ts";
import { remembering, shorten } from "../building.ts";
import type { SyntaxErrorAt } from "../javascript/explain.ts";
import { absentFile, planOf } from "../javascript/runtime.ts";
import { compiledName } from "../javascript/source/imports.ts";
import { staffSyntaxError } from "../javascript/source/staff-code.ts";
import type { EntryPoint, Runner, Runtime, RuntimeContext, Task } from "../language.ts";
import { faulted, processRunner } from "../process.ts";
import { type Compiled, Compiler, SOURCE } from "./compiler.ts";

const ERRORS_SHOWN = 5;

export function openTypeScript(context: RuntimeContext): Runtime {
  const compiler = new Compiler(context);
  return {
    runner: () => runnerOf(context, compiler, false),
    plainRunner: () => runnerOf(context, compiler, true),
    close: () => compiler.close(),
  };
}

function runnerOf(context: RuntimeContext, compiler: Compiler, plain: boolean): Runner {
  const builds = remembering<Compiled>();
  return processRunner(context.sandbox, async (task, talking) => {
    const absent = absentFile(task);
    if (absent !== undefined) return absent;
    if (task.entry.kind === "compile") return checkTypes(compiler, task, task.entry.files, plain);
    // Data files change from check to check, and have no say in what is emitted.
    const files = new Map([...task.files].filter(([name]) => /\.[cm]?[jt]s$|(^|\/)tsconfig.*\.json$/.test(name)));
    const compiled = await builds(hashTree(files), () => compiler.run({ job: "emit" }, files, plain));
    if ("cause" in compiled) return faulted(compiled);
    const syntaxError = (error: SyntaxErrorAt): SyntaxErrorAt => inSource(error, compiled, task.files);
    return planOf(context, { task, talking, plain, compiled: { task: compiledTask(task, compiled), syntaxError } });
  });
}

/** What was compiled replaces a stale copy that the student handed in, but never a staff file. */
function compiledTask(task: Task, { emitted }: Compiled): Task {
  const isStaff = (name: string): boolean => task.staffFiles.has(name);
  const outputs = Object.entries(emitted).filter(([source]) => isStaff(source) || !isStaff(compiledName(source)));
  const stale = task.sources.filter((name) => SOURCE.test(name) && !task.files.has(name)).map(compiledName);
  return {
    ...task,
    entry: compiledEntry(task.entry),
    files: new Map([
      ...[...task.files].filter(([name]) => isStaff(name) || !stale.includes(name)),
      ...outputs.map(([source, code]) => [compiledName(source), Buffer.from(code)] as const),
    ]),
    staffFiles: new Set([...task.staffFiles].flatMap((name) => [name, compiledName(name)])),
    sources: task.sources.map(compiledName),
    main: task.main && compiledName(task.main),
    preload: task.preload && withoutTypes(task.preload),
  };
}

function compiledEntry(entry: EntryPoint): EntryPoint {
  if (entry.kind === "probe") return { kind: "probe", code: withoutTypes(`${entry.setup ?? ""}\n;${entry.code}`) };
  return entry.kind === "suite" ? { ...entry, files: entry.files.map(compiledName) } : entry;
}

/** The spec's own code is trusted, so it needs no process of its own. */
function withoutTypes(code: string): string {
  try {
    return transform(code, { transforms: ["typescript"], disableESTransforms: true }).code;
  } catch (error) {
    throw staffSyntaxError(error);
  }
}

/** A source that cannot be parsed is emitted as a syntax error, so it costs only the checks that load it. */
function inSource(error: SyntaxErrorAt, { emitted, errors }: Compiled, files: Tree): SyntaxErrorAt {
  const [file, code = ""] = Object.entries(emitted).find(([source]) => compiledName(source) === error.file) ?? [];
  if (file === undefined) return error;
  const known = errors.find((one) => one.file === file);
  if (known !== undefined) return known;
  const map = Buffer.from(/sourceMappingURL=.*,(.*)\s*$/.exec(code)?.[1] ?? "", "base64").toString();
  const place = map === "" ? {} : new SourceMap(JSON.parse(map)).findEntry(error.line - 1, code.length);
  const line = "originalLine" in place ? Number(place.originalLine) + 1 : error.line;
  const source = asBuffer(files.get(file) ?? new Uint8Array()).toString();
  return { ...error, file, line, excerpt: source.split("\n")[line - 1]?.trimEnd() ?? "" };
}

/** The staff's own files are checked too, so they can hold uses that the student's types must allow or refuse. */
async function checkTypes(
  compiler: Compiler,
  task: Task,
  listed: readonly string[],
  plain: boolean,
): Promise<Observation> {
  const staff = [...task.staffFiles];
  const declarations = [...task.files.keys()].filter((name) => name.endsWith(".d.ts"));
  const roots = [...new Set([...listed, ...staff, ...declarations])].filter((name) => SOURCE.test(name));
  const files = new Map([...task.files].filter(([name]) => /\.([cm]?[jt]sx?|json)$/.test(name)));
  const checked = await compiler.run({ job: "check", roots, staff }, files, plain);
  if ("cause" in checked) return faulted(checked);
  const fault = typeFault(checked.errors, task);
  return fault === undefined ? { ...NOTHING_OBSERVED, exit: 0 } : faulted(fault);
}

function typeFault(errors: Compiled["errors"], { staffFiles }: Task): Fault | undefined {
  const sorted = errors.toSorted((a, b) => Number(staffFiles.has(a.file)) - Number(staffFiles.has(b.file)));
  const [first] = sorted;
  if (first === undefined) return undefined;
  const { file, line, isSyntax } = first;
  const shown = sorted.slice(0, ERRORS_SHOWN).map((one) => `${one.file}:${one.line}: ${one.message}\n${one.excerpt}`);
  const more = sorted.length > ERRORS_SHOWN ? [`and ${counted(sorted.length - ERRORS_SHOWN, "more error")}`] : [];
  const detail = shorten([...shown, ...more].join("\n"));
  if (staffFiles.has(file))
    return { cause: "does-not-compile", reason: `The types do not fit the way that ${file} uses them.`, detail };
  const reason = `${file} has a ${isSyntax ? "syntax" : "type"} error.`;
  return { cause: "does-not-compile", reason, detail, location: { file, line } };
}
