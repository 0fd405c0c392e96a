import type { Trouble } from "../../model/observation.ts";
import type { RuntimeContext, Task } from "../language.ts";

/** Code of Goldstar's that is linked into a student's program. */
export interface RuntimePart {
  readonly folder: string;
  /** The file that is compiled, and then those that it includes. */
  readonly files: readonly [string, ...string[]];
  /** More that it includes, from the course and not from Goldstar. By name, with one character for each byte. */
  readonly given?: Readonly<Record<string, string>>;
  /** Functions whose calls the linker hands to it. */
  readonly wraps: readonly string[];
  readonly linkFlags?: readonly string[];
}

/** What differs between C and a language that is built in the same way. */
export interface Dialect {
  readonly title: string;
  /** The compiler's name among the tools. */
  readonly compiler: string;
  /** The endings of files that are compiled, the usual one first, and of files that are only included. */
  readonly units: readonly [string, ...string[]];
  readonly headers: readonly string[];
  /** What `version: 17` is short for is this prefix and the number. */
  readonly standardPrefix: string;
  /** The language's folder, the header in it that probes see, and the standard ones that `show` needs. */
  readonly folder: string;
  readonly header: string;
  readonly headersForShow: readonly string[];
  /** What is linked beside goldstar.c. `mention` tells whether the student's code matches a pattern. */
  runtime(task: Task, mention: (pattern: RegExp) => boolean): readonly RuntimePart[];
  /** Matches a file of tests, where the language has a framework. Only its own suite is built with it. */
  readonly testFile?: RegExp;
  /** Lays a suite's framework beside its tests. */
  withFramework?(task: Task, context: RuntimeContext): Task;
  /** What the standard library's last words before an abort mean. */
  explainAbort?(stderr: string): Trouble | undefined;
  /** What `-x` calls a header. With it, the standard headers that a class shares are precompiled. */
  readonly headerKind?: string;
  /** Warnings that are errors in a probe. */
  readonly strict: readonly string[];
  /** Matches a file that a probe must include, since linking to it is not enough. */
  readonly mustBeIncluded?: RegExp;
  /** Matches code that needs standard input to have a descriptor, which the stream that signals its reads lacks. */
  readonly needsRealInput: RegExp;
  /** The flags that make this compiler accept what the others do. The spec's own come after them. */
  flags(compiler: CompilerKind, spec: { readonly flags: readonly string[]; readonly sanitize: boolean }): string[];
  /** More of those, for one student's code. `find` gives what a pattern's first group matches in it. */
  flagsForCode?(compiler: CompilerKind, find: (pattern: RegExp) => readonly string[]): string[];
  /** The standard headers that may supply what a probe's error says is lacking. */
  headersFor(error: string): readonly string[];
  /** Matches a name that a probe may have taken from a header or a namespace that only the reference brings in. */
  readonly standardName: RegExp;
}

export interface CompilerKind {
  readonly family: "gcc" | "clang";
  readonly major: number;
}

/** GCC 12 only warns of these. Clang has refused them since 16, and GCC since 14. */
const OLD_STYLE = [
  "implicit-function-declaration",
  "implicit-int",
  "int-conversion",
  "incompatible-function-pointer-types",
  "incompatible-pointer-types",
  "return-type",
  "return-mismatch",
];

/** Functions that Clang knows with no header, and whose names students give to variables. */
const BUILT_IN = "r?index|round|exp|log|pow|floor|ceil|abs|sin|cos|tan|sqrt|remainder|free|exit|nan";

/** No course asks for one of these to be written, so a header cannot stand in for a student's missing work. */
const SUPPLIED: Readonly<Record<string, RegExp>> = {
  "stdbool.h": /'(bool|true|false)'/,
  "stddef.h": /'(size_t|ptrdiff_t|offsetof)'/,
  "stdint.h": /'(u?int\w+_t|U?INT\d+_M(AX|IN)|SIZE_MAX)'/,
  "limits.h": /'U?(CHAR|SHRT|INT|L?LONG)_M(AX|IN)'/,
  "stdio.h": /'(FILE|EOF|std(in|out|err)|(f|s|sn)?printf|fopen|fclose|fflush|rewind|tmpfile)'/,
  "stdlib.h": /'((m|c|re)alloc|free|exit)'/,
};

export const C: Dialect = {
  title: "C",
  compiler: "cc",
  units: [".c"],
  headers: [".h"],
  standardPrefix: "c",
  folder: "c",
  header: "goldstar.h",
  headersForShow: [],
  runtime: () => [],
  // Where C would guess and go on, a probe would show rubbish in place of naming the wrong signature.
  strict: ["implicit-function-declaration", "int-conversion", "incompatible-pointer-types"],
  needsRealInput: /\b(fileno|freopen|f?getw(c|char|s)|f?wscanf)\b/,
  flags({ family, major }, { flags }) {
    const standard = family === "gcc" && major < 8 ? "-std=gnu11" : "-std=gnu17";
    if (flags.includes("-Werror") || flags.includes("-pedantic-errors")) return [standard];
    if (family === "gcc") return major >= 14 ? [standard, "-fpermissive"] : [standard];
    return [standard, "-Wno-unknown-warning-option", ...OLD_STYLE.map((warning) => `-Wno-error=${warning}`)];
  },
  flagsForCode({ family }, find) {
    if (family !== "clang") return [];
    const called = find(new RegExp(`\\b(${BUILT_IN})\\s*\\(`, "g"));
    const variables = find(new RegExp(`\\b(${BUILT_IN})\\b`, "g")).filter((name) => !called.includes(name));
    return variables.map((name) => `-fno-builtin-${name}`);
  },
  headersFor: (error) =>
    /undeclared|implicit|unknown type/.test(error)
      ? Object.keys(SUPPLIED).filter((header) => SUPPLIED[header]?.test(error))
      : [],
  standardName: /^(str(n?cmp|n?cpy|n?cat|len|dup|r?chr|str)|mem(cmp|cpy|set|move)|fabs|sqrt|assert|rand|qsort)$/,
};
