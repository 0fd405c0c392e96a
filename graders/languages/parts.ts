import type { LinterFacts } from "../model/check.ts";
import type { Tree } from "../model/data.ts";
import type { ProgramFacts, Tool, ToolRequest, ToolSearch } from "../toolchains/tool.ts";

/** How a language's programs and packages are found and installed. */
export interface LanguageTools {
  /** Its programs and test libraries, by the name that `needs` or a spec's command gives them. */
  readonly programs: Readonly<Record<string, ProgramFacts>>;
  /** Finds them together, with the spec's version and packages. With none, each is taken from the PATH. */
  search?(): Promise<ToolSearch>;
  /** Variables that make its programs load code, which may be a student's. */
  readonly loadingVariables?: RegExp;
  /** Installs them for CI and hosted graders. With none, each program is an apt package. */
  provision?(): Promise<Provisioner>;
  /** Does the work of a first run, while a hosted grader's image is built. */
  warmUp?(found: ReadonlyMap<string, Tool>): Promise<unknown>;
}

/** How a program that a spec's command starts is told to send its prompts out at once. */
export interface Unbuffering {
  readonly env: Readonly<Record<string, string>>;
  /** A few lines to load first, by file name, and the variable that must name their folder. */
  readonly files?: Readonly<Record<string, string>>;
  readonly folderVariable?: string;
}

/** GitHub's runner, Gradescope's image and the image of GitLab's pipeline. */
export type HostedMachine = "github" | "ubuntu-22.04" | "debian-13";

export interface Provision {
  /** A step of a GitHub workflow. */
  readonly action?: { readonly uses: string; readonly with: Readonly<Record<string, string>> };
  readonly apt?: readonly string[];
  /** Shell lines, which run after the others. */
  readonly commands?: readonly string[];
}

export type Provisioner = (request: ToolRequest, machine: HostedMachine) => Provision;

/**
 * A spec key of a language's own. Its value arrives under the key's name in camel case. To give it a type, declare
 * that field of `Toolchain` or `Task` in the language's folder, with `declare module`.
 */
export interface LanguageOption {
  /** The schema adds which languages have the key. */
  readonly description: string;
  /** JSON Schema. */
  readonly schema: object;
  /**
   * A `toolchain` key is for the whole assignment, and goldens stay current when it changes. A `scene` key may also
   * stand on a rubric line or a check, arrives in each `Task`, and makes the goldens of its checks stale.
   */
  readonly place: "toolchain" | "scene";
  /** Only for a `toolchain` key: one on a scene would make every golden of every language stale. */
  readonly default?: unknown;
  /** Only for a `scene` key: a glob that is added to the `keep` of each check for which the key is true. */
  readonly keeps?: string;
}

/** How a program gets at one of its files, which decides whether a second copy of that file is harmless. */
export type Reach =
  /** Other code gives its whole name, as with a header or a data file. */
  | "name"
  /** Other code imports it, with the ending left off. */
  | "import"
  /** The compiler looks through every folder for what it declares, and no code names it. */
  | "declaration"
  /** Every such file is built into the program. */
  | "linking";

/** What intake must know to find this language's work in a submission. */
export interface IntakeRules {
  /** Paths of sources that a test runner loads unasked, or in place of its own. A suite's `command` gets no student's. */
  readonly runnerFiles?: RegExp;
  /**
   * The rules hold in every assignment, and not only in those that use this language. A new language must leave this
   * out, or it would take files away from specs that work today.
   */
  readonly everywhere?: boolean;
  /** By extension. Any other file is reached by its name. */
  readonly reachedBy: Readonly<Record<string, Reach>>;
  /** Folders, and endings of files, that its tools leave behind. */
  readonly junkFolders?: readonly string[];
  readonly junkEndings?: readonly string[];
  /** A subfolder that holds a file of this name is an installed environment, and junk. Only with `everywhere`. */
  readonly environmentMarker?: string;
  /** A folder that holds one of these is where the student's own build starts. */
  readonly buildFiles?: readonly string[];
  /** Files that any folder may have, so that two of them are not two copies of the work. */
  readonly folderMarkers?: readonly string[];
  /** Extensions of files that people rename freely, since no code names them. The only one that is handed in is the work. */
  readonly namedFreely?: readonly string[];
  /** Matches a source that names an encoding other than UTF-8 as its own, so that its bytes are right as they are. */
  readonly declaresEncoding?: RegExp;
  /** The parts of a source in which it may name another, for the `helpers` of a `source` check. */
  imports(code: string): readonly string[];
  /** Where files are joined by linking: the functions that a source defines, and the names that it uses. */
  linking?(code: string): { readonly defines: readonly string[]; readonly uses: readonly string[] };
  /** What a source declares, where a file is named after that. */
  declaredNames?(code: string): readonly string[];
  /** The folders that a source says it lies in, such as `edu/hw1/`. The project starts above them. */
  declaredFolder?(code: string): string | undefined;
}

/**
 * The small assignment that `init` writes: a function gives a ticket's price for an age. Its solution and its starter
 * lie beside this in the language's example/ folder, as `file` and as `starter` with the same extension. A
 * spec.template, handout.md or expected.yaml there replaces the one that the languages share.
 */
export interface Example {
  /** Its files are in this folder below example/, given with a final `/`. */
  readonly folder?: string;
  /** What `init --notebook` writes. */
  readonly notebook?: Example;
  readonly file: string;
  /** This, `show` and `structure` fill in the shared spec.template. */
  readonly function?: string;
  /** Lines for the top of the spec. */
  readonly settings?: readonly string[];
  /** A line of a probe that shows the function's result. */
  show?(age: string): string;
  /** The entry of a `structure` check that asks for the function. */
  readonly structure?: string;
  /** Files in example/ for the assignment's inputs/. */
  readonly inputs?: readonly string[];
  /** Those of `inputs` that students are given with the starter. */
  readonly starterInputs?: readonly string[];
  /** The sample students by name, if not the shared ones. Each is the solution with one text in place of another. */
  readonly samples?: Readonly<Record<string, readonly [string, string]>>;
  /** For `init --from`, where declarations are not what is graded. Undefined for a solution in which they are. */
  draft?(solution: Tree): Draft | undefined;
  /** For `init --from`: what marks the file that starts a program. */
  readonly starts?: RegExp;
  /** For `init --from`: parents that a type has without asking for them. */
  readonly impliedParents?: readonly string[];
  /** For `init --from`: a member is written with its visibility, and a constructor with its type's name. */
  readonly statesVisibility?: boolean;
}

/** A spec's own keys, and which of a solution's files are handed in and which are inputs. */
export interface Draft {
  readonly spec: object;
  readonly files: string[];
  readonly inputs: readonly string[];
  /** For the comment at the top of the spec. */
  readonly advice?: string;
}

/** A function or a statement as similarity sees it: tokens that stay the same when names or wording change. */
export interface Passage {
  readonly tokens: string[];
  /** The line that each token starts on. */
  readonly lines: number[];
}

/** A linter that `lint` checks know by name. */
export interface Linter extends LinterFacts {
  /** They make its findings readable, and are always given. */
  readonly args?: readonly string[];
  /** They are given where the spec gives none. */
  readonly defaults?: readonly string[];
}
