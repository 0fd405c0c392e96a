import { type Outline, outlineOf } from "./outline.ts";
import { mergePackages, qualified } from "./packages.ts";
import type { Source } from "./sources.ts";
import { edited, reachable } from "./tokens.ts";

/** A source as it is compiled: in its final package, and without the classes that another file has a better claim to. */
export interface Unit {
  readonly source: Source;
  readonly text: string;
  readonly outline: Outline;
  readonly package: string;
  /** The simple names that lead here. */
  readonly types: readonly string[];
}

/** Which file provides each class. */
export class ClassIndex {
  readonly units: readonly Unit[];
  /** The package that probes are compiled in. */
  readonly home: string;
  private readonly byType = new Map<string, Unit[]>();

  constructor(sources: readonly Source[], expected: readonly string[], keepPackages: boolean) {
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
    const declared = ({ outline }: Source): string[] => outline.types.map(({ name }) => name);
    const staff = sources.filter((source) => source.staff);
    for (const group of [staff, sources.filter(({ path }) => expected.includes(path)), sources]) {
      claim(group, (source) => declared(source).filter((name) => name === source.stem));
      claim(group, declared);
    }
    // A file too broken to show its class still answers for its name, with the compiler's message.
    claim(sources, ({ stem, outline }) => (outline.types.length === 0 || !outline.balanced ? [stem] : []));

    this.home = merger?.home ?? "";
    this.units = sources.map((source) => {
      const owns = (name: string): boolean => owners.get(qualified(packageOf(source), name)) === source;
      const replaced = source.outline.types.filter(({ name }) => !owns(name));
      const text = edited(source.text, [...(merger?.editsOf(source) ?? []), ...replaced]);
      const outline = text === source.text ? source.outline : outlineOf(text);
      const types = [...new Set([...declared(source), source.stem])].filter(owns);
      return { source, text, outline, package: packageOf(source), types };
    });
    for (const unit of this.units) {
      for (const name of unit.types) this.byType.set(name, [...this.providing(name), unit]);
    }
  }

  providing(name: string): readonly Unit[] {
    return this.byType.get(name) ?? [];
  }

  at(path: string): Unit | undefined {
    return this.units.find(({ source }) => source.path === path);
  }

  mentionedBy(names: ReadonlySet<string>): Unit[] {
    // Reflection can reach a class by a name that is worked out at run time.
    const reflects = names.has("forName") || names.has("loadClass");
    return this.units.filter(({ types }) => types.some((name) => reflects || names.has(name)));
  }

  /** These units and all that they mention, directly or not. Nothing else is ever compiled. */
  closure(roots: Iterable<Unit>): Set<Unit> {
    return reachable(roots, ({ outline }) => this.mentionedBy(outline.names));
  }
}
