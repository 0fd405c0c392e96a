/** A program or package on this machine. */
export interface Tool {
  readonly name: string;
  /** The real executable, past links and version managers' shims. */
  readonly path: string;
  readonly version: string;
  /** What a sandbox must be able to read, and have on its PATH, to run it. */
  readonly readable: readonly string[];
  readonly binFolders: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** How a spec's own command starts it, where `path` alone would be slower or noisier. */
  readonly start?: readonly string[];
}

export interface MissingTool {
  readonly name: string;
  /** Such as "make is not installed", or that the installed version is too old. */
  readonly problem: string;
  /** The command that installs it on this system. */
  readonly fix: string;
}

export type Manager = "apt-get" | "dnf" | "pacman" | "zypper" | "apk" | "brew" | "winget";

/** What is known about a program, beyond its name. */
export interface ProgramFacts {
  /** Programs that do as well, where this one is absent. */
  readonly otherNames?: readonly string[];
  /** What makes it print its version, if not `--version`. */
  readonly versionArgs?: readonly string[];
  /** Folders beyond its installation that it must read, where a system keeps some of it apart. */
  readonly readable?: readonly string[];
  /** Only where the package's name is not the program's. Null where that manager has no package for it. */
  readonly packages?: Readonly<Partial<Record<Manager, string | null>>>;
  /** The command that installs it where the manager has no package. */
  readonly otherwise?: string;
  /** `doctor` looks for it unasked, and the project's set-up installs it: for the sample classes, or only for tests. */
  readonly usual?: { readonly title: string; readonly forTests?: boolean };
}

/** What one language is asked to find. */
export interface ToolRequest {
  /** Of its own programs and test libraries. */
  readonly names: readonly string[];
  /** The spec's packages, and its least version, if the spec is in this language. */
  readonly packages: readonly string[];
  readonly version?: string;
  /** Variables that no program may get while it is asked about itself. */
  readonly withheld?: readonly RegExp[];
}

export type ToolSearch = (request: ToolRequest) => Promise<readonly (Tool | MissingTool)[]>;
