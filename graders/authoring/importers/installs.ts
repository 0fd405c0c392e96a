import { posix } from "node:path";
import { listOf } from "../../submissions/paths.ts";
import type { Remark } from "./importer.ts";
import { commandsIn, type SimpleCommand, withCommands } from "./shell.ts";

/** The languages whose `packages` each manager installs. */
const MANAGERS: Readonly<Record<string, readonly string[]>> = {
  pip: ["python"],
  conda: ["python"],
  npm: ["javascript", "typescript"],
  gem: ["ruby"],
  apt: [],
};
/** The other graders themselves, what Goldstar has in their place, and a language's own tools. */
const NEEDLESS =
  /^(pip|wheel|setuptools|gradescope[-_]utils|otter-grader|nbgrader|okpy|jupyter.*|notebook|ipykernel|ipython|nb(convert|format|client|_conda_kernels)|python\d?(-pip|-dev|-venv)?|(open|default-)jdk.*|build-essential|gcc|g\+\+|make)$/i;
const WITH_A_VALUE = /^(-[irect]|--(index-url|extra-index-url|requirement|editable|constraint|target|channel))$/;
/** Commands that change nothing that a test could see, once the installs are gone. */
const IDLE = /^(true|:|\[\[?|test|echo|cd|set|export|chmod|ls|pwd|cat|source|\.|)$/;
/** After the last install, one of these may be the test itself. */
const MAY_JUDGE = /^(\[\[?|test|ls|cat|source|\.)$/;

/** Collects what set-up commands would install, since nothing is installed while work is graded. */
export class Installs {
  readonly #found: { readonly manager: string; readonly name: string; readonly place: string }[] = [];
  readonly #remarks: Remark[] = [];
  readonly #read: (path: string) => string | undefined;

  /** `read` gives a file that a command names. */
  constructor(read: (path: string) => string | undefined) {
    this.#read = read;
  }

  /** The line without its installs. Empty if that was all that it did. */
  strip(line: string, place: string): string {
    const rest = withCommands(line, (command, text) => (this.#take(command, place) ? "true" : text));
    if (rest === line) return line;
    const programs = commandsIn(rest).map(({ program }) => program);
    const judges = programs.slice(programs.lastIndexOf("true") + 1).some((program) => MAY_JUDGE.test(program));
    const isIdle = !rest.includes(">") && !judges && programs.every((program) => IDLE.test(program));
    return isIdle ? "" : rest.replace(/^(true *(&&|;|\n)\s*)+|\s*(&&|;|\n) *true$/g, "");
  }

  add(manager: string, requirement: string, place: string): void {
    const name = /^(@[\w.-]+\/)?\w[\w.+-]*/.exec(requirement)?.[0];
    if (name === undefined || /:\/\/|\.(whl|zip|gz)$/.test(requirement))
      this.#remarks.push({ place, text: `"${requirement}" is not installed while grading. Install it beforehand.` });
    else if (!NEEDLESS.test(name)) this.#found.push({ manager, name, place });
  }

  addRequirements(path: string, place: string): void {
    const lines = this.#read(posix.normalize(path))?.split("\n") ?? [];
    if (lines.length === 0) this.#remarks.push({ place, text: `${path} is not here. List its packages in the spec.` });
    for (const [index, line] of lines.entries()) {
      const requirement = line.replace(/(^|\s)#.*/, "").trim();
      if (requirement !== "") this.add("pip", requirement, `${path}:${index + 1}`);
    }
  }

  /** For the spec's `packages`. */
  packagesFor(language: string): string[] {
    const own = this.#found.filter(({ manager }) => MANAGERS[manager]?.includes(language));
    return [...new Set(own.map(({ name }) => name))];
  }

  /** On all that is not among those. */
  remarksFor(language: string): Remark[] {
    const others = this.#found.filter(({ manager }) => !MANAGERS[manager]?.includes(language));
    const places = [...new Set(others.map(({ place }) => place))].flatMap((place) => {
      const own = others.filter((one) => one.place === place && one === others.find(({ name }) => name === one.name));
      const names = listOf(
        own.map(({ name }) => name),
        20,
      );
      return own.length === 0 ? [] : { place, text: `Grading installs nothing. Install ${names} beforehand.` };
    });
    return [...new Map(this.#remarks.map((remark) => [remark.text, remark])).values(), ...places];
  }

  #take({ words, program }: SimpleCommand, place: string): boolean {
    const isModule = /^(python[\d.]*|py)$/.test(program) && words[1] === "-m";
    const [tool = "", ...rest] = isModule ? words.slice(2) : [program, ...words.slice(1)];
    const manager = tool
      .replace(/^pip[\d.]+$/, "pip")
      .replace("apt-get", "apt")
      .replace(/^(yarn|pnpm)$/, "npm");
    if (!Object.hasOwn(MANAGERS, manager)) return false;
    const operands = rest.filter((word, at) => !word.startsWith("-") && !WITH_A_VALUE.test(rest[at - 1] ?? ""));
    const [verb = tool === "yarn" ? "install" : "", ...names] = operands;
    if (manager === "apt" && /^(update|upgrade)$/.test(verb)) return true;
    if (!/^(install|i|ci|add)$/.test(verb)) return false;
    for (const [at, word] of rest.entries()) {
      const value = rest[at + 1] ?? "";
      if (/^(-r|--requirement)$/.test(word)) this.addRequirements(value, place);
      if (/^(-e|--editable)$/.test(word)) names.push(value);
    }
    if (manager === "npm" && names.length === 0) names.push(...this.#dependencies());
    for (const name of names) {
      const text = "The student's project is not installed. Tests import it from the top of the submission.";
      if (/^\.\/?(\[.*)?$/.test(name)) this.#remarks.push({ place, text });
      else this.add(manager, name, place);
    }
    return true;
  }

  #dependencies(): string[] {
    try {
      return Object.keys(JSON.parse(this.#read("package.json") ?? "{}").dependencies ?? {});
    } catch {
      // Whoever reads the file's scripts reports that it is damaged.
      return [];
    }
  }
}

/** Why these commands cannot run in a sandbox, if it is plain that they cannot. */
export function obstacleIn(line: string): string | undefined {
  for (const { program, words } of commandsIn(line)) {
    const isLocal = words.some((word) => /localhost|127\.0\.0\.1/.test(word));
    if (program === "git" && !words.includes("clone")) return "it uses git, and a submission has no history";
    if (/^(git|ssh|scp|gh|curl|wget)$/.test(program) && !isLocal) return `${program} needs the network`;
    if (/^(mvnw?|gradlew?|sbt|dotnet)$/.test(program)) return `${program} fetches its own parts from the network`;
    if (/^(docker|docker-compose|service|systemctl)$/.test(program)) return `${program} cannot run in the sandbox`;
  }
  return line.includes("${{") ? "it uses an expression that only GitHub can fill in" : undefined;
}
