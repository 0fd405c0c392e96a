import type { Json, Limits, Text } from "./data.ts";
import type { Cause } from "./observation.ts";
import type { Query } from "./query.ts";

/** An argument list, or a line for the system's shell. Only staff write these. */
export type Command = readonly string[] | { readonly shell: string };

/** A file that staff lay into the work folder. `blob` is its key in the assignment's `blobs`. */
export interface StaffFile {
  readonly file: string;
  readonly blob: string;
  /** It stands in for a missing file, and does not replace the student's. */
  readonly ifMissing: boolean;
  /** Where the student has their own, the check is observed with this one too, and the better verdict counts. */
  readonly secondTry?: true;
}

/** How a program is built and started. */
export interface Toolchain {
  readonly language: string;
  /** A language version: the least that must be installed, or the standard to compile for, as the language sees fit. */
  readonly version?: string;
  readonly flags: readonly string[];
  /** Jars, and other files for the class path or load path. */
  readonly libraries: readonly StaffFile[];
  /** Packages of the language's own package manager that must be installed. */
  readonly packages: readonly string[];
  /** Programs that `build` and `command` need, beyond their own first word. */
  readonly tools: readonly string[];
  readonly build?: Command;
  readonly command?: Command;
  /** Some checks have a `command` of their own. */
  readonly checkCommands?: true;
  readonly buildLimits: Limits;
  /** A method that does not compile costs only the checks that call it. */
  readonly partialCompile: boolean;
  /** The program is built with the address and undefined-behaviour sanitizers. */
  readonly sanitize: boolean;
}

/** The conditions that a check runs under, with the spec's and the rubric line's settings folded in. */
export interface Scene {
  readonly main?: string;
  /** Starts the program for this check, in place of the spec's `command` or the language's own way. */
  readonly command?: Command;
  readonly staffFiles: readonly StaffFile[];
  /** Staff solutions to other parts of the work. Only a second try uses them, and no student's bundle holds them. */
  readonly hiddenFiles?: readonly StaffFile[];
  readonly preload?: string;
  readonly setup?: string;
  readonly seed?: number;
  readonly definitionsOnly: boolean;
  readonly limits: Limits;
}

export interface Compare {
  readonly exact?: boolean;
  readonly bytes?: boolean;
  readonly ignoreCase?: boolean;
  readonly ignoreWhitespace?: boolean;
  /** White space only separates: its amount and kind do not count. */
  readonly tokens?: boolean;
  readonly trim?: boolean;
  readonly unordered?: boolean;
  /** Whether the order of a table's rows counts; or the columns that it is sorted by, so that ties are free. */
  readonly rowOrder?: boolean | readonly string[];
  readonly columnOrder?: boolean;
  /** Whether the names of a query's columns count. */
  readonly columnNames?: boolean;
  /** Whether a data frame's index counts. Unset, it does unless it is plain row numbers. */
  readonly index?: boolean;
  readonly tolerance?: number;
  readonly relativeTolerance?: number;
  readonly mask?: readonly string[];
  /** A pattern for what does not count in a line. Unlike a mask, it may match on one side only, and feedback shows it. */
  readonly ignore?: string;
  /** What each character of a shown string stands for. It changes feedback, never a verdict. */
  readonly columns?: { readonly title: string; readonly names: readonly string[] };
}

export type TextExpectation =
  | { readonly kind: "golden"; readonly ignoreCase?: boolean }
  | { readonly kind: "equals" | "contains"; readonly text: Text; readonly ignoreCase?: boolean }
  | { readonly kind: "pattern"; readonly pattern: string; readonly description?: string; readonly ignoreCase?: boolean }
  | { readonly kind: "not"; readonly inner: TextExpectation }
  | { readonly kind: "any-of"; readonly options: readonly TextExpectation[] };

export type FileExpectation = TextExpectation | { readonly kind: "absent" } | { readonly kind: "present" };

/** The parts of an observation that are judged. A part left out is not. */
export interface Expect {
  readonly stdout?: TextExpectation;
  readonly stderr?: TextExpectation;
  readonly exit?: number | "nonzero" | "golden";
  /** With `exit` 0: any other status is a crash, whatever was printed. */
  readonly mustSucceed?: true;
  readonly files?: Readonly<Record<string, FileExpectation>>;
  /** The golden's values, or each list of values that is accepted. */
  readonly values?: "golden" | readonly (readonly Json[])[];
}

export type DialogueStep = { readonly send: Text } | { readonly expect: TextExpectation };

/** One box of a class diagram. Without `type`, its members are top-level functions. */
export interface RequiredType {
  readonly type?: string;
  readonly kind?: string;
  readonly visibility?: string;
  /** Parents and interfaces, direct or not. */
  readonly parents: readonly string[];
  readonly notParents: readonly string[];
  /** Declarations as staff wrote them, such as `public char charAt(int)`. */
  readonly members: readonly string[];
}

export interface SourcePattern {
  readonly kind: "uses" | "calls" | "imports" | "query";
  readonly text: string;
  /** Only inside the function, method or class of this name. */
  readonly within?: string;
  /** How feedback names the pattern. */
  readonly description?: string;
}

/** A grader script and the modules that it imports, as CommonJS, by path below `graders/scripts/`. */
export interface ScriptCode {
  readonly entry: string;
  readonly modules: Readonly<Record<string, string>>;
}

/** A program of the staff's that judges a run's output, by Kattis's protocol. */
export interface Validator {
  readonly files: readonly StaffFile[];
  readonly toolchain: Toolchain;
  readonly main?: string;
  readonly limits: Limits;
  /** They follow the three that the protocol gives it. */
  readonly args: readonly string[];
  /** It talks to the program, which never sees the case's input. */
  readonly interactive: boolean;
  /** The score that earns all of a check's points. Without it, scores are not read. */
  readonly outOf?: number;
  /** How many times it may have the program run for one case. */
  readonly passes: number;
}

/** A time limit that is still to be worked out. Until then, the scene's is the one for measuring. */
export interface RelativeTime {
  /** In words, where the spec sets it. The checks of one group get one limit, from the slowest of them. */
  readonly group: string;
  readonly factor: number;
  /** Milliseconds. */
  readonly atLeast: number;
  /** Globs of the sample submissions that are timed beside the reference. */
  readonly also: readonly string[];
}

/** One version of the code that a student's tests run against. */
export interface Version {
  readonly name: string;
  readonly files: readonly StaffFile[];
}

/** A test runner that the spec starts itself. */
export interface TestCommand {
  readonly command: Command;
  /** The name or glob of the files that it writes. With none, the report is its output. */
  readonly report?: string;
}

/** The tests of a suite that one check counts. With no `tests`, all that the rest leaves. */
export interface SuitePart {
  readonly tests: readonly string[];
  readonly except: readonly string[];
  readonly visibility?: "visible" | "hidden";
}

/** How to tell that a linter has done its job, where that is known of it. */
export interface LinterFacts {
  /** The exit statuses, besides 0, that mean only that it found something. By default, any. */
  readonly statuses?: readonly number[];
  /** What it prints once it has read every file. */
  readonly finished?: string;
  /** Of the files that it reads, if not all of the language's. */
  readonly endings?: readonly string[];
  /** Words that switch it off, beyond the comments that most linters share. */
  readonly suppressions?: readonly string[];
}

export interface LintAction extends LinterFacts {
  readonly kind: "lint";
  /** What feedback calls the linter. */
  readonly name: string;
  /** The files' names are added to it. */
  readonly command: Command;
  readonly files: readonly string[];
  /** The student's other sources are read too, where `files` bring them in. */
  readonly helpers: boolean;
  readonly allowSuppression: boolean;
  /** Reads a line of its output, by the groups `file`, `line` and `message`. */
  readonly pattern?: string;
  /** In points: for each finding, and for all together. */
  readonly price?: number;
  readonly cap?: number;
  /** How many findings of one rule are charged. */
  readonly perRule?: number;
}

export type Action =
  /** A large input is the blob that `stdinBlob` names, and `stdin` is then only its start. */
  | { readonly kind: "run"; readonly args: readonly string[]; readonly stdin: Text; readonly stdinBlob?: string }
  | {
      readonly kind: "validated";
      readonly args: readonly string[];
      readonly stdin: Text;
      readonly validator: Validator;
      /** Undefined until the goldens are loaded, where the check states none. */
      readonly answer?: Text;
      /** The check expects an exit status other than 0, so that is no crash. */
      readonly mayFail: boolean;
    }
  | { readonly kind: "dialogue"; readonly args: readonly string[]; readonly steps: readonly DialogueStep[] }
  | { readonly kind: "probe"; readonly code: string }
  | { readonly kind: "structure"; readonly types: readonly RequiredType[] }
  | {
      readonly kind: "source";
      readonly files: readonly string[];
      /** The student's other sources are searched too, where `files` bring them in. */
      readonly helpers?: boolean;
      readonly must: readonly SourcePattern[];
      readonly mustNot: readonly SourcePattern[];
    }
  | LintAction
  | { readonly kind: "build"; readonly command?: Command; readonly makes: readonly string[] }
  | {
      readonly kind: "script";
      /** The key of its `ScriptCode` in the assignment's `scripts`. */
      readonly script: string;
      readonly play: string;
      readonly judge: string;
      readonly params: Json;
    }
  /** `files` names the test files among the scene's staff files. */
  | {
      readonly kind: "suite";
      readonly files: readonly string[];
      readonly runner?: TestCommand;
      readonly frameworks?: readonly string[];
      readonly weights?: boolean;
      readonly part?: SuitePart;
    }
  | {
      readonly kind: "student-tests";
      readonly files: readonly string[];
      readonly runner?: TestCommand;
      /** The tools that the reference's tests need, beyond the language's own. */
      readonly frameworks?: readonly string[];
      readonly correct: Version;
      readonly faulty: readonly Version[];
    }
  /** `database` is one stored database, or the scripts that make it. */
  | ({ readonly kind: "query"; readonly database: readonly StaffFile[] } & Query)
  /** Smallest first. */
  | { readonly kind: "generated"; readonly cases: readonly Action[] };

export type CheckKind = Action["kind"];

export type ActionOf<K extends CheckKind> = Extract<Action, { kind: K }>;

/** A hint about one way of failing. It shows only where all of its conditions hold. */
export interface ConditionalHint {
  readonly text: string;
  /** The failure has one of these causes. */
  readonly when?: readonly Cause[];
  /** The failure's message holds one of these texts, whatever their capitals. */
  readonly mentions?: readonly string[];
}

export interface Check<A extends Action = Action> {
  /** Unique within its rubric line. */
  readonly id: string;
  /** `<line>/<check>`. */
  readonly key: string;
  readonly title: string;
  /** What feedback says was tried, in staff's own words. */
  readonly tried?: string;
  /** Of a list, the first that fits the failure is shown. */
  readonly hint?: string | readonly ConditionalHint[];
  readonly weight: number;
  readonly hidden: boolean;
  /** Credit in proportion to the values, members or tests that are right. */
  readonly partial: boolean;
  /** Keys of the checks that must all pass for this one to count. */
  readonly requires: readonly string[];
  /** Keys of which at least one must pass, where there are any: for a check that doing nothing would satisfy. */
  readonly requiresAny: readonly string[];
  /** Globs of written files that staff want to look at. */
  readonly keep: readonly string[];
  readonly scene: Scene;
  readonly relativeTime?: RelativeTime;
  /** In a student's bundle: the names of the hidden files that were left out of the scene. */
  readonly withheldFiles?: readonly string[];
  readonly action: A;
  readonly expect: Expect;
  readonly compare: Compare;
}
