import type { Toolchain } from "../model/assignment.ts";
import type { Command } from "../model/check.ts";
import type { Blob, Input, Limits, Text, Tree } from "../model/data.ts";
import type { DeclaredType } from "../model/declaration.ts";
import type { Observation } from "../model/observation.ts";
import type { Query } from "../model/query.ts";
import type { Reply } from "../model/script.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Grammar } from "../syntax/grammar.ts";
import type { Mutation } from "../syntax/mutation.ts";
import type { SourceSearch } from "../syntax/patterns.ts";
import type { Tool } from "../toolchains/tool.ts";
import type { Example, IntakeRules, LanguageOption, LanguageTools, Linter, Passage, Unbuffering } from "./parts.ts";

export type { MissingTool, Tool } from "../toolchains/tool.ts";

/** What is run. Probe and preloaded code have `show(value, label?)` and `attempt(block)` in scope. */
export type EntryPoint =
  | { readonly kind: "main"; readonly args: readonly string[] }
  /**
   * `setup` runs first, in the same scope. An error that escapes the code is its last value, and the observation's
   * `crash`. `attempt` gives what its block returns, or what it throws as a value, so that the probe can go on.
   * A probe that never reaches its end has an `ended-early` fault.
   */
  | { readonly kind: "probe"; readonly code: string; readonly setup?: string }
  /**
   * Two values for each test, labelled with its name: `"started"`, and then true, `"skipped"`, or the `$thrown` that
   * failed it. They come with any fault that ends the process. `skip` names tests that an earlier process has run.
   * Between the two, a `[key, text]` may give one of the test's notes, such as its weight.
   */
  | { readonly kind: "suite"; readonly files: readonly string[]; readonly skip?: readonly string[] }
  /** Compiles, or checks the syntax of, these sources with nothing repaired. It runs none of them. */
  | { readonly kind: "compile"; readonly files: readonly string[] };

export interface Task {
  readonly entry: EntryPoint;
  /** The work folder: the student's files with the staff's laid over them. Equal trees are often the same object. */
  readonly files: Tree;
  /** Which of `files` came from staff. Traces leave them out. */
  readonly staffFiles: ReadonlySet<string>;
  /** The files that the spec asks for, by name, in the spec's order. Some may be missing from `files`. */
  readonly sources: readonly string[];
  readonly main?: string;
  /** The check's own. Only the runner of a spec with commands is given such a task. */
  readonly command?: Command;
  readonly preload?: string;
  readonly seed?: number;
  readonly definitionsOnly: boolean;
  readonly limits: Limits;
  /** Wait much longer before guessing that a quiet program waits for input. */
  readonly patient?: boolean;
  /**
   * For the plain route: the files compiled untouched and ran to their end, and only their answer is in doubt. A compiler
   * that is already running may then stand in for a new one, if it is known to give the very same program.
   */
  readonly answerInDoubt?: boolean;
  /** Whether its check is hidden, where that is known. `prepare` may let only tasks that are alike in this share code. */
  readonly hidden?: boolean;
}

/** One of the files that a query's database is made from. It may be large, so it is decoded only when needed. */
export interface DatabaseFile {
  readonly file: string;
  readonly hash: string;
  readonly content: Blob;
}

/** A program that is being talked to. One that could not start has ended already, and `finish` gives its fault. */
export interface RunningProgram {
  /** Waits until the program waits for input or has ended, and gives what came since the last reply. */
  reply(): Promise<Reply>;
  send(line: Text): void;
  /** Stops the program if it still runs. `turns` and `waiting` are the caller's to add. */
  finish(): Promise<Observation>;
}

/** A program on bare pipes. Nothing makes it flush its output, and nothing waits until it reads. */
export interface PipedProgram {
  /** What it prints next. Undefined once it has ended. */
  read(): Promise<Text | undefined>;
  write(text: Text): void;
  endInput(): void;
  /** Waits until it blocks for more input, or has ended, and says which. */
  waitsForInput(): Promise<boolean>;
  /** Stops the program if it still runs. */
  finish(): Promise<Observation>;
}

export interface PipeOptions {
  /** Laid into the work folder after the build, so that one build serves all cases. */
  readonly data?: Tree;
  /** All of its input, in place of a pipe. */
  readonly stdin?: Text;
}

/**
 * Runs one submission's tasks, public ones first. Each starts from a fresh work folder and fresh program state.
 * Whatever the student did wrong is a `fault` in the observation; only the grader's own failures are thrown.
 */
export interface Runner {
  /** The tasks that are known to be coming, for a language that compiles them faster together. */
  prepare?(tasks: readonly Task[]): Promise<void>;
  run(task: Task, stdin: Input): Promise<Observation>;
  start(task: Task): Promise<RunningProgram>;
  /** For a language that `runsQueries`. The one value that it observes is a `QueryOutcome`. */
  query?(task: Task, query: Query, database: readonly DatabaseFile[]): Promise<Observation>;
  /** Only asked of the plain route. A program that could not start has an observation in its place. */
  connect?(task: Task, options: PipeOptions): Promise<PipedProgram | Observation>;
  /** For a language whose compiler knows more than a syntax tree shows. */
  declarations?(task: Task): Promise<readonly DeclaredType[]>;
  close(): Promise<void>;
}

/** A language, set up for one assignment. One serves all the submissions that a process grades, many at a time. */
export interface Runtime {
  runner(): Runner;
  /**
   * The plain route, for second opinions: the ordinary compiler and launcher, in a new process for each task, on the
   * files as they were handed in. It keeps all that the spec asks for, and takes none of `runner`'s shortcuts.
   * A runtime whose `runner` is already that leaves this out.
   */
  plainRunner?(): Runner;
  close(): Promise<void>;
}

export interface RuntimeContext {
  readonly toolchain: Toolchain;
  /** The contents of `toolchain.libraries`. */
  readonly libraries: Tree;
  readonly sandbox: Sandbox;
  /** By name: every tool that was asked for and found. */
  readonly tools: ReadonlyMap<string, Tool>;
  readonly jobs: number;
}

/** How programs are built and run: by a language itself, or by a spec's own commands. */
export interface Running {
  /** Of source files, with the dot. Those of a language that it `uses` are listed too, if its work may hold them. */
  readonly extensions: readonly string[];
  /** Its sources are built before they run, under the build's limits. */
  readonly compiled?: boolean;
  /** A spec's `build` makes a program that starts by itself, named after the main file. */
  readonly buildMakesProgram?: boolean;
  /** A spec key that the task uses, and that a program which the spec's commands build or start cannot honour. */
  beyondCommands?(task: Task): string | undefined;
  /** Declarations state their types, so `structure` checks compare those too. */
  readonly typed?: boolean;
  /** It has a test framework, for `suite` and `student-tests` checks. */
  readonly runsSuites?: boolean;
  /** Its files are statements for a database, and no program: it has `query` checks, and nothing to start or probe. */
  readonly runsQueries?: boolean;
  /** Its runner has `declarations`, so `structure` checks need its compiler and no grammar. */
  readonly readsDeclarations?: boolean;
  /** How feedback writes null, true and false, where the language does so otherwise. */
  readonly literals?: Readonly<Record<string, string>>;
  /** Each rewrites printed text as another version of the language would have printed the same values. */
  readonly respellings?: readonly ((text: Text) => Text)[];
  /** What `main` means by this text, if not a file's name. */
  mainOf?(written: string): string;
  /** How a student would start the program themselves. It is only ever shown. */
  launcher(main: string): string;
  /** The names of the tools that an entry of this kind needs, the spec's packages included. */
  needs(toolchain: Toolchain, entry: EntryPoint["kind"]): readonly string[];
  /** The tools that tests with these texts need too. `supplied` names the staff's files and the libraries. */
  frameworkTools?(tests: readonly string[], supplied: readonly string[]): readonly string[];
  /** Loads the language's code on demand. It starts no process until a task needs one. */
  open(context: RuntimeContext): Promise<Runtime>;
}

/** All that Goldstar knows of one language. Its parts are plain data, or are loaded when first used. */
export interface Language extends Running {
  /** What a spec calls it, and the name of its folder. */
  readonly name: string;
  /** What people call it. */
  readonly title: string;
  /** Every language that it builds on. Their files, tools and spec keys come with it. */
  readonly uses?: readonly Language[];
  /**
   * It also chooses the files, tools and `main` of a spec that has its own `command`. A new language must leave this
   * out: specs that named it before it was built in get all of a student's files, and must keep them.
   */
  readonly governsCommands?: boolean;
  readonly intake: IntakeRules;
  /** By spec key. */
  readonly options?: Readonly<Record<string, LanguageOption>>;
  readonly tools: LanguageTools;
  /** By the name of their program. */
  readonly linters?: Readonly<Record<string, Linter>>;
  readonly unbuffering?: Unbuffering;
  /** With none, there are no `source` checks and no mutants. */
  syntax?(): Promise<Grammar>;
  /** For the audit, in a language that has no `syntax`: the bugs to plant in one source file. */
  mutator?(): Promise<(code: string) => Mutation[]>;
  /** For `source` checks, in a language that has no `syntax`. */
  sourceSearch?(): Promise<SourceSearch>;
  /** What `uses` may name in this language alone, each with the words that feedback has for it. */
  readonly constructs?: Readonly<Record<string, string>>;
  /** For similarity, in a language that has no `syntax`. */
  tokenizer?(): Promise<(code: string) => Passage[]>;
  example(): Promise<Example>;
}
