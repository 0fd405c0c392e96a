import { posix } from "node:path";

/** Where a program starts. */
export interface Start {
  /** Its path in the program's folder. */
  readonly file: string;
  readonly text: string;
  /** All the files that are given to the compiler, each safe to pass as an argument. */
  readonly sources: readonly string[];
}

/** What a student would type. None of it comes from Goldstar's own code for the language. */
export interface PlainToolchain {
  readonly tools: readonly string[];
  /** Matches the names of the files that are compiled or run. */
  readonly source: RegExp;
  /** Matches the text of a file that a program can start in. */
  readonly starts: RegExp;
  /** Matches the text of a file that may read its input. */
  readonly reads: RegExp;
  /** Matches the names of files that the toolchain makes, which are not the program's output. */
  readonly products?: RegExp;
  build?(start: Start): readonly string[];
  run(start: Start): readonly string[];
  /** An option of the launcher that changes only what no program may rely on, such as the addresses of objects. */
  readonly harmlessOption?: string;
  /** The spec's `files` and `main`, where these are not both the file that the program starts in. */
  spec?(start: Start): { readonly file: string; readonly main: string };
}

export const PLAIN_TOOLCHAINS: Readonly<Record<string, PlainToolchain>> = {
  c: {
    tools: ["cc"],
    source: /\.c$/,
    starts: /\bmain\s*\([^;]*\{/,
    reads: /scanf|get(s|c|char|line)\b|stdin|\bread\b/,
    build: ({ sources }) => ["cc", ...sources, "-o", "a.out", "-lm"],
    run: () => ["./a.out"],
  },
  cpp: {
    tools: ["c++"],
    source: /\.(cpp|cc|cxx)$/,
    starts: /\bmain\s*\([^;]*\{/,
    reads: /\bcin\b|scanf|get(s|c|char)\b|stdin/,
    build: ({ sources }) => ["c++", ...sources, "-o", "a.out"],
    run: () => ["./a.out"],
  },
  java: {
    tools: ["java", "javac"],
    source: /\.java$/,
    starts: /\bvoid\s+main\s*\(/,
    reads: /System\s*\.\s*(in|console)|IO\.readln/,
    build: ({ sources }) => ["javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-d", ".classes", ...sources],
    run(start) {
      const inPackage = /^\s*package\s+([\w.]+)\s*;/m.exec(start.text)?.[1];
      return ["java", "-XX:+UseSerialGC", "-cp", ".classes", [inPackage, mainClass(start)].filter(Boolean).join(".")];
    },
    harmlessOption: "-Xshare:off",
    spec: (start) => ({ file: posix.basename(start.file), main: mainClass(start) }),
  },
  javascript: {
    tools: ["node"],
    source: /\.[cm]?js$/,
    starts: /\S/,
    reads: /stdin|readline|readFileSync\(0/,
    run: ({ file }) => ["node", `./${file}`],
  },
  typescript: {
    tools: ["node", "tsc"],
    source: /(?<!\.d)\.ts$/,
    starts: /\S/,
    reads: /stdin|readline|readFileSync\(0/,
    // A type error does not keep `tsc` from writing the program, so it is not asked to look for any.
    build: ({ file }) => [
      "tsc",
      "--noCheck",
      "--target",
      "es2021",
      "--module",
      "commonjs",
      "--esModuleInterop",
      `./${file}`,
    ],
    run: ({ file }) => ["node", `./${file.replace(/\.ts$/, ".js")}`],
  },
  python: {
    tools: ["python3"],
    source: /\.py$/,
    starts: /\S/,
    reads: /input|stdin|open\(0/,
    products: /__pycache__/,
    run: ({ file }) => ["python3", "--", file],
  },
  ruby: {
    tools: ["ruby"],
    source: /\.rb$/,
    starts: /\S/,
    reads: /gets|stdin|readline|ARGF|\$</i,
    run: ({ file }) => ["ruby", "--", file],
  },
};

/** The last class to be opened at the margin before `main`, or else the one that the file is named for. */
function mainClass({ file, text }: Start): string {
  const before = text.slice(0, text.search(/\bvoid\s+main\s*\(/));
  const opened = [...before.matchAll(/^(?:(?:public|final|abstract) +)*(?:class|enum|record|interface)\s+([\w$]+)/gm)];
  return opened.at(-1)?.[1] ?? posix.basename(file, ".java");
}
