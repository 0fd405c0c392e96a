import { type Outline, outlineOf } from "./outline.ts";
import { findsClassesByName, mergePackages, qualified } from "./packages.ts";
import { isCompact, type Source, stemOf, typesOf } from "./sources.ts";
import { edited, reachable } from "./tokens.ts";

/** A source as it is compiled: in its final package, and without the classes that another file has a better claim to. */
export interface Unit {
  readonly source: Source;
  readonly text: string;
  readonly outline: Outline;
  readonly package: string;
  /** The simple names that lead here. */
  readonly types: readonly string[];
  /** It lost a class to another of the student's files, or is one of several packages that were merged. */
  readonly altered: boolean;
}

/** Which file provides each class. */
export class ClassIndex {
  readonly units: readonly Unit[];
  /** The package that probes are compiled in. */
  readonly home: string;
  /** The paths that the spec asks for. */
  readonly expected: readonly string[];
  /** The classes that the spec asks for, by its files' names, and that no file declares. */
  readonly undeclared: readonly string[];
  private readonly byType = new Map<string, Unit[]>();

  constructor(sources: readonly Source[], expected: readonly string[], keepPackages: boolean, home = "") {
    const merger = keepPackages ? undefined : mergePackages(sources);
    const packageOf = (source: Source): string => merger?.home ?? source.outline.package?.name ?? "";
    const owners = new Map<string, Source>();
    const claim = (group: readonly Source[], names: (source: Source) => readonly string[]): void => {
      for (const source of group) {
        for (const name of names(source).map((type) => qualified(packageOf(source), type))) {
          if (!owners.has(name)) owners.set(name, source);
        }
      }
    };
    const staff = sources.filter((source) => source.staff);
    for (const group of [staff, sources.filter(({ path }) => expected.includes(path)), sources]) {
      claim(group, (source) => typesOf(source).filter((name) => name === source.stem));
      claim(group, typesOf);
    }
    // A file too broken to show its class still answers for its name, with the compiler's message.
    claim(sources, ({ stem, outline }) => (outline.types.length === 0 || !outline.balanced ? [stem] : []));

    this.home = merger?.home ?? home;
    const own = sources.filter((source) => !source.staff);
    const mergesSeveral = !keepPackages && new Set(own.map(({ outline }) => outline.package?.name)).size > 1;
    this.units = sources.map((source) => {
      const ownerOf = (name: string): Source | undefined => owners.get(qualified(packageOf(source), name));
      const owns = (name: string): boolean => ownerOf(name) === source;
      const replaced = isCompact(source) ? [] : source.outline.types.filter(({ name }) => !owns(name));
      const text = edited(source.text, [...(merger?.editsOf(source) ?? []), ...replaced]);
      const outline = text === source.text ? source.outline : outlineOf(text);
      const types = [...new Set([...typesOf(source), source.stem])].filter(owns);
      const altered = !source.staff && (mergesSeveral || replaced.some(({ name }) => !ownerOf(name)?.staff));
      return { source, text, outline, package: packageOf(source), types, altered };
    });
    for (const unit of this.units) {
      for (const name of unit.types) this.byType.set(name, [...this.providing(name), unit]);
    }
    const isDeclared = (name: string): boolean => sources.some((source) => typesOf(source).includes(name));
    this.expected = expected;
    this.undeclared = expected.map(stemOf).filter((name) => !isDeclared(name));
  }

  sources(): Source[] {
    return this.units.map(({ source }) => source);
  }

  asksFor(name: string): boolean {
    return this.expected.some((path) => stemOf(path) === name);
  }

  /** The simple names of all top-level types. */
  declared(): string[] {
    return this.units.flatMap(({ outline }) => outline.types.map(({ name }) => name));
  }

  providing(name: string): readonly Unit[] {
    return this.byType.get(name) ?? [];
  }

  at(path: string): Unit | undefined {
    return this.units.find(({ source }) => source.path === path);
  }

  mentionedBy(names: ReadonlySet<string>): Unit[] {
    const reflects = findsClassesByName(names);
    return this.units.filter(({ types }) => types.some((name) => reflects || names.has(name)));
  }

  /** These units and all that they mention, directly or not. Nothing else is ever compiled. */
  closure(roots: Iterable<Unit>): Set<Unit> {
    return reachable(roots, ({ outline }) => this.mentionedBy(outline.names));
  }
}
