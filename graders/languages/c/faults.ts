import { GraderError } from "../../model/errors.ts";
import type { Fault } from "../../model/observation.ts";
import { shorten } from "../building.ts";
import { missingFile, nearMissAdvice } from "../missing.ts";
import { type CompileError, errorsIn, undefinedIn } from "./messages.ts";
import type { Sources } from "./sources.ts";
import { isStaffCode } from "./staff-code.ts";

const UNDECLARED = [
  /(?:implicit declaration of|undeclared|implicitly declaring)(?: library| built-in)? function '(\w+)'/,
  /'(\w+)' (?:undeclared|was not declared|has not been declared|does not name a type)/,
  /(?:undeclared identifier|unknown type name|no template named) '(\w+)'/,
];
const NO_MEMBER = /has no member named '(\w+)'|[Nn]o member named '(\w+)'|'(\w+)' is not a member of/;
const BROKEN_TOOLCHAIN =
  /unrecognized (command.line )?option|unknown argument|invalid value '.*' in '-|cannot find -l|cannot execute|cannot find \S*(crt|san)\S*|library .* not found/;
const ONLY_ON_WINDOWS = /^(conio|windows|dos|graphics|process|direct|io|stdafx|pch)\.h$/i;

/** Why the student's own code does not compile or link. */
export function buildFailure(output: string, sources: Sources): Fault {
  const { task, dialect } = sources;
  const lacking = undefinedIn(output);
  if (lacking !== undefined) {
    const absent = task.sources.find((name) => sources.isUnit(name) && !task.files.has(name));
    const fault = missingName(lacking, "function", sources);
    return absent === undefined ? fault : { ...fault, advice: `It may belong in ${absent}, which is missing too.` };
  }
  const [error] = errorsIn(output);
  const isInStaffSuite = error && sources.suite().includes(error.file) && !sources.isStudents(error.file);
  if (isInStaffSuite) return probeFailure(error, sources);
  if (error !== undefined) return absentHeader(error, sources) ?? doesNotCompile(error, output, sources);
  const detail = shorten(tidy(output));
  if (BROKEN_TOOLCHAIN.test(output)) {
    throw new GraderError(`The ${dialect.title} compiler cannot do what the spec asks: ${detail}`);
  }
  return { cause: "does-not-compile", reason: "The program does not link.", detail };
}

/** The student's code compiles, and this is what a probe's own lines gave beside it. */
export function probeFailure(error: CompileError, sources: Sources): Fault {
  const { text, notes, reachedFrom } = error;
  const isInTemplate = reachedFrom.length > 0 && [error, ...reachedFrom].some(({ file }) => sources.isStudents(file));
  if (isInTemplate) return doesNotCompile(error, "", sources);
  const absent = absentHeader(error, sources);
  if (absent !== undefined) return absent;
  const name = undeclaredIn(error);
  if (name !== undefined && sources.dialect.standardName.test(name)) {
    return clash(error, `The check uses ${name}, which this work neither defines nor brings in from a header.`);
  }
  const member = text.match(NO_MEMBER)?.slice(1).find(Boolean);
  if (member !== undefined) return missingName(member, "member", sources);
  if (name !== undefined) return missingName(name, /function/.test(text) ? "function" : "name", sources);
  if (error.file.endsWith(sources.dialect.header) && /operator<<|binary expression/.test(text)) {
    return { cause: "missing", reason: "A value has no operator<< that can print it.", detail: plainNames(text) };
  }
  if (/declared void|incomplete type 'void'|void (value|expression)/.test(text)) {
    return { cause: "missing", reason: "A function that must return a value is declared void." };
  }
  const note = notes.find((one) => sources.isStudents(one.file) && !/\bmacro\b/.test(one.text));
  const declared = note && lineOf(sources, note.file, note.line).match(/[^{;]+/)?.[0];
  return {
    cause: "missing",
    reason: "A function or type is not declared as the assignment asks.",
    detail: plainNames(text.replace(/ \[-[Wf].*\]$/, "")),
    ...(declared && { advice: `Found ${declared.trim()}.`, location: { file: note.file, line: note.line } }),
  };
}

/** Nothing shows that the student is to blame. */
export function clash({ text }: CompileError, reason = "The work compiles alone, and not beside the check."): Fault {
  return { cause: "does-not-compile", reason, detail: plainNames(text), doubtful: true };
}

export function undeclaredIn({ text }: CompileError): string | undefined {
  return UNDECLARED.map((pattern) => text.match(pattern)?.[1]).find(Boolean);
}

function absentHeader({ text }: CompileError, { task }: Sources): Fault | undefined {
  const header = headerIn(text);
  return header !== undefined && task.sources.includes(header) ? missingFile(header, task.files) : undefined;
}

function headerIn(text: string): string | undefined {
  return text
    .match(/^(.+): No such file or directory|^'(.+)' file not found/)
    ?.slice(1)
    .find(Boolean);
}

/** An error deep inside the standard library is told at the student's line that led there, and nothing more is shown. */
function doesNotCompile(error: CompileError, output: string, sources: Sources): Fault {
  const { files } = sources.task;
  const { file, line } = [error, ...error.reachedFrom].find((place) => files.has(place.file)) ?? error;
  const isOwn = sources.isStudents(file);
  const isLong = output === "" || error.reachedFrom.length > 0 || error.notes.length > 6;
  const short = `${file}:${line}: error: ${plainNames(error.text).slice(0, 400)}\n${lineOf(sources, file, line)}`;
  const header = headerIn(error.text) ?? "";
  const advice = ONLY_ON_WINDOWS.test(header)
    ? `${header} exists only on Windows. Use the standard library instead.`
    : header && nearMissAdvice(header, [...files.keys()]);
  return {
    cause: "does-not-compile",
    reason: `${files.has(file) ? file : "The program"} does not compile.`,
    detail: isLong ? short.trimEnd() : shorten(tidy(output)),
    ...(advice && { advice }),
    ...(isOwn && { location: { file, line } }),
  };
}

function missingName(written: string, kind: string, sources: Sources): Fault {
  const name = plainNames(written);
  const table = name.match(/^(?:vtable|typeinfo) for (.+)/)?.[1];
  if (table !== undefined) {
    return { cause: "missing", reason: `A virtual function of ${table} is declared, and has no body.` };
  }
  const known = sources.find(kind === "function" ? /\b([A-Za-z_]\w{0,99})(?=\s?\()/g : /\b([A-Za-z_]\w{0,99})/g);
  const advice = nearMissAdvice(name, known);
  return { cause: "missing", reason: `The ${kind} ${name} is missing.`, ...(advice && { advice }) };
}

function lineOf(sources: Sources, file: string, line: number): string {
  return sources.text(file).split("\n")[line - 1]?.trimEnd().slice(0, 200) ?? "";
}

/** Leaves out the lines about Goldstar's own files, and the random names of the compiler's temporary ones. */
function tidy(output: string): string {
  const lines = output
    .split("\n")
    .filter((line) => !isStaffCode(line.replace(/^In file included from |:.*/g, "")))
    .filter((line) => !/^(collect2|clang\S*): /.test(line) || BROKEN_TOOLCHAIN.test(line))
    .map((line) =>
      line
        .replace(/^\S{0,300}\bld(\.\w+)?: |(?<=^|[ ;])\S{1,300}\.o: ?/g, "")
        .replace(/(?<=^|[ ;])(\S{0,300}\/work\/)?(\.\/+)*/g, ""),
    );
  return plainNames(lines.join("\n")).trim();
}

/** As the student wrote them. */
export function plainNames(text: string): string {
  return text
    .replace(/goldstar_(student_main|own)_\d+_?/g, (_, which) => (which === "own" ? "" : "main"))
    .replace(/\[abi:\w+\]|__(cxx11|1)::/g, "")
    .replace(/basic_string<char(, std::char_traits<char>, std::allocator<char> ?)?>/g, "string");
}
