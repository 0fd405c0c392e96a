import { posix } from "node:path";
import { asBuffer } from "../../files/text.ts";
import type { Tree } from "../../model/data.ts";
import { literalPattern } from "../../model/literal-pattern.ts";
import type { Task } from "../language.ts";
import type { Dialect } from "./dialect.ts";

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|(?<!\d)'(?:\\.|[^'\\\n])*'?/g;

/** A task's files, by the part that each has in a program. It goes by their text, and the linker has the last word. */
export class Sources {
  readonly task: Task;
  readonly dialect: Dialect;

  constructor(task: Task, dialect: Dialect) {
    this.task = task;
    this.dialect = dialect;
  }

  readonly isUnit = (name: string): boolean => this.dialect.units.includes(posix.extname(name));
  readonly isHeader = (name: string): boolean => this.dialect.headers.includes(posix.extname(name));
  readonly isCode = (name: string): boolean => this.isUnit(name) || this.isHeader(name);
  readonly isProgram = (name: string): boolean => /\bmain\s*\([^;{}]{0,200}\{/.test(this.code(name));
  readonly isStudents = (name: string): boolean => this.task.files.has(name) && !this.task.staffFiles.has(name);

  /** The spec's and the staff's files that are there. */
  named(): string[] {
    const { main, sources, staffFiles, files } = this.task;
    return [...new Set([main ?? "", ...sources, ...staffFiles])].filter(
      (name) => files.has(name) && !this.isOtherSuite(name),
    );
  }

  /** The files of tests that this task runs. */
  suite(): string[] {
    const { entry } = this.task;
    return entry.kind === "suite" ? entry.files.filter(this.isUnit) : [];
  }

  /** The file that the program starts in. It may be missing. */
  main(): string | undefined {
    const { main, sources } = this.task;
    if (main !== undefined && this.isUnit(main) && !this.isOtherSuite(main)) return main;
    const units = this.named().filter(this.isUnit);
    return units.find(this.isProgram) ?? units[0] ?? sources.find(this.isUnit);
  }

  /** The named files that make one program: the main file, and each that is no program itself and is not included. */
  units(): string[] {
    const main = this.main();
    const named = this.named();
    const parts = named.filter((name) => name === main || (this.isUnit(name) && !this.isProgram(name)));
    const units = [...new Set([...parts, ...this.suite()])];
    const included = this.includedBy([...units, ...named.filter(this.isHeader)]);
    return units.filter(
      (name) => !included.has(name) || (name === main && this.isProgram(name) && this.suite().length === 0),
    );
  }

  /** The other files that could be linked to these, the likeliest first: `list.c` before `old/list2.c`. */
  others(taken: readonly string[]): string[] {
    const stemOf = (name: string): string => name.replace(/\.[^.]+$/, "");
    const included = this.includedBy(taken);
    const stems = new Set([...included].map(stemOf));
    const rankOf = (name: string): number =>
      (stems.has(stemOf(name)) ? 0 : 1000 * name.split("/").length) + name.length;
    const rest = [...this.task.files.keys()].filter(
      (name) => this.isUnit(name) && !taken.includes(name) && !this.isOtherSuite(name),
    );
    for (const name of this.includedBy(rest.filter((one) => !this.isProgram(one)))) included.add(name);
    return rest.filter((name) => !included.has(name)).sort((a, b) => rankOf(a) - rankOf(b) || (a < b ? -1 : 1));
  }

  /** All that these files include, directly or not. */
  includedBy(names: readonly string[]): Set<string> {
    const visited = new Set(names);
    const included = new Set<string>();
    for (const from of visited) {
      for (const written of includesIn(this.text(from))) {
        const found = [posix.join(posix.dirname(from), written), posix.normalize(written)].find((one) =>
          this.task.files.has(one),
        );
        if (found !== undefined) visited.add(found) && included.add(found);
      }
    }
    return included;
  }

  /** All that the compiler may read. */
  readable(): Tree {
    const { files } = this.task;
    const code = [...files].filter(([name]) => this.isCode(name));
    const includes = code.flatMap(([name]) => includesIn(this.text(name)));
    return includes.every(this.isCode) ? new Map(code) : files;
  }

  /** Whether the code of these files, or of any, matches. */
  mention(pattern: RegExp, names: readonly string[] = [...this.task.files.keys()]): boolean {
    return names.some((name) => this.isCode(name) && pattern.test(this.code(name)));
  }

  /** What the pattern's first group matches in the student's own code. */
  find(pattern: RegExp): string[] {
    const own = [...this.task.files.keys()].filter((name) => this.isCode(name) && this.isStudents(name));
    return [...new Set(own.flatMap((name) => [...this.code(name).matchAll(pattern)].map((match) => match[1] ?? "")))];
  }

  text(name: string): string {
    return asBuffer(this.task.files.get(name) ?? new Uint8Array()).toString("utf8");
  }

  private isOtherSuite(name: string): boolean {
    return this.isUnit(name) && !this.suite().includes(name) && this.dialect.testFile?.test(this.text(name)) === true;
  }

  private code(name: string): string {
    return withoutComments(this.text(name));
  }
}

/** Strings and characters go too. */
export function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_LITERAL, " ");
}

/** The same, with every other character left in its place. */
export function blanked(text: string): string {
  return text.replace(COMMENT_OR_LITERAL, (found) => found.replace(/[^\n]/g, " "));
}

export function includesIn(code: string): string[] {
  return [...code.matchAll(/^[ \t]*#[ \t]*include[ \t]*"(?:\.\/)?([^"\n]+)"/gm)].map((match) => match[1] ?? "");
}

/** Matches a name as a whole word. */
export function wordPattern(name: string): RegExp {
  return new RegExp(`\\b${literalPattern(name)}\\b`);
}
