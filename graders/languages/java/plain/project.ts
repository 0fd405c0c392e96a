import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import type { Task } from "../../language.ts";
import { hideAbsent } from "../source/absent.ts";
import { ClassIndex, type Unit } from "../source/class-index.ts";
import { outlineOf } from "../source/outline.ts";
import { packageClause, packagesAreReal, qualified } from "../source/packages.ts";
import type { Probe } from "../source/probe.ts";
import { type Source, sourcesOf, typesOf } from "../source/sources.ts";
import { edited } from "../source/tokens.ts";
import type { JavacSource } from "./javac.ts";

export interface ProjectFile extends JavacSource {
  readonly unit: Unit;
}

/**
 * A task's sources as the plain route compiles them. The student's stay in their packages, and lose only the classes
 * that staff files replace. It is staff code that moves, into the student's package.
 */
export class Project {
  readonly classIndex: ClassIndex;
  /** Of two files for one path, the one with the better claim. */
  readonly files: readonly ProjectFile[];
  private readonly own: readonly Source[];
  /** Staff code names no package, so it means the student's classes wherever they are. */
  private readonly follows: boolean;
  private readonly namesEncoding: boolean;

  /** `flags` are the spec's. */
  constructor(task: Task, flags: readonly string[]) {
    this.namesEncoding = flags.includes("-encoding");
    const all = sourcesOf(task);
    const staff = all.filter((source) => source.staff);
    this.own = all.filter((source) => !source.staff);
    this.follows = !packagesAreReal(all, task);
    const home = this.follows ? packageOf(this.own[0]) : "";
    const moved = staff.map((source) => {
      const replaced = this.own.find((one) => typesOf(one).some((name) => typesOf(source).includes(name)));
      return this.follows
        ? withText(source, this.fitted(source.text, source.outline.names, replaced ? packageOf(replaced) : home))
        : source;
    });
    const kept = this.own.map((source) => this.withoutReplaced(source, moved));
    this.classIndex = new ClassIndex([...moved, ...kept], task.sources, true, home);

    const files = new Map<string, ProjectFile>();
    for (const unit of this.classIndex.units) {
      const { source } = unit;
      const path = qualified(unit.package, "").replaceAll(".", "/") + posix.basename(source.path);
      const text = source.staff
        ? hideAbsent(source.text, source.outline.names, this.classIndex.undeclared)
        : source.text;
      const handedIn = this.own.includes(source) ? task.files.get(source.path) : undefined;
      const isAsSaved = handedIn !== undefined && (this.namesEncoding || isPlainUtf8(handedIn));
      if (!files.has(path)) files.set(path, { path, text, bytes: isAsSaved ? handedIn : this.bytesOf(text), unit });
    }
    this.files = [...files.values()];
  }

  sourceOf(probe: Probe): JavacSource {
    const { home, undeclared } = this.classIndex;
    const plain = probe.text("");
    const fitted = this.follows ? this.fitted(plain, probe.names, home) : plain;
    const text = hideAbsent(fitted, probe.names, undeclared);
    return { path: `${probe.name}.java`, text, bytes: this.bytesOf(text) };
  }

  /** Staff code in this package, with an import for each class that it mentions and that is only in another. */
  private fitted(text: string, names: ReadonlySet<string>, home: string): string {
    const imports = [...names].flatMap((name) => {
      const packages = this.own.filter((source) => typesOf(source).includes(name)).map(packageOf);
      return packages[0] && !packages.includes(home) ? `import ${packages[0]}.${name};` : [];
    });
    return packageClause(home) + imports.join("") + text;
  }

  private withoutReplaced(source: Source, staff: readonly Source[]): Source {
    const rivals = staff.filter((one) => this.follows || packageOf(one) === packageOf(source)).flatMap(typesOf);
    const replaced = source.outline.types.filter(({ name }) => rivals.includes(name));
    return replaced.length === 0 ? source : withText(source, edited(source.text, replaced));
  }

  /** One call of javac reads one encoding. Where the spec names it, Unicode escapes are the same in any. */
  private bytesOf(text: string): Buffer {
    const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return Buffer.from(this.namesEncoding ? text.replace(/[\u0080-\uffff]/g, escaped) : text);
  }
}

function packageOf(source: Source | undefined): string {
  return source?.outline.package?.name ?? "";
}

function withText(source: Source, text: string): Source {
  return { ...source, text, outline: outlineOf(text) };
}

function isPlainUtf8(bytes: Uint8Array): boolean {
  return isUtf8(bytes) && bytes[0] !== 0xef && !bytes.subarray(0, 2).includes(0);
}
