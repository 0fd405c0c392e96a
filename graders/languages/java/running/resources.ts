import { posix } from "node:path";
import type { Tree } from "../../../model/data.ts";
import type { Task } from "../../language.ts";
import type { Unit } from "../source/class-index.ts";
import { qualified } from "../source/packages.ts";
import { tokenize } from "../source/tokens.ts";

/** Folders whose contents an IDE or a build tool copies beside the classes. */
const COPIED_FOLDER = /^(?:.*\/)?(?:src\/(?:\w+\/(?:java|resources)\/)?|res(?:ources)?\/)/;
const JUNIT_SETTINGS = /(^|\/)(junit-platform\.properties$|META-INF\/services\/org\.junit\.)/;

/** A student's classes come only from the compiler, and JUnit's settings only from the spec's libraries. */
export function isSafeOnClassPath(path: string, { staffFiles }: Task): boolean {
  return !JUNIT_SETTINGS.test(path) && (staffFiles.has(path) || !/\.class$/i.test(path));
}

/** The data files that the class path needs under other names than they have in the work folder. */
export function resourcesOf(task: Task, units: ReadonlySet<Unit>): Tree {
  const places = new Map([...units].flatMap(placesOf).map((place) => [place.join("\0"), place]));
  const named = [...task.files].flatMap(([path, bytes]): [string, Uint8Array][] => {
    if (posix.basename(path) === "module-info.java") return servicesOf(Buffer.from(bytes).toString(), [...units]);
    if (path.endsWith(".java")) return [];
    const names = [...places.values()].flatMap(([from, to]) =>
      path.startsWith(from) ? to + path.slice(from.length) : [],
    );
    return [...names, path.replace(COPIED_FOLDER, "")].map((name) => [name, bytes]);
  });
  // No name can be both a file and a folder.
  const taken = [...named.map(([name]) => name), ...[...places.values()].map(([, to]) => to)];
  const folders = new Set(taken.flatMap((name) => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index))));
  return new Map(
    named.filter(([name]) => !task.files.has(name) && !folders.has(name) && isSafeOnClassPath(name, task)),
  );
}

/** Pairs of a folder in the work folder and the one that stands for it on the class path. */
function placesOf({ source, package: compiledIn }: Unit): [string, string][] {
  const folder = source.path.slice(0, source.path.lastIndexOf("/") + 1);
  const declared = folderOf(source.outline.package?.name ?? "");
  const root = `/${folder}`.endsWith(`/${declared}`) ? folder.slice(0, folder.length - declared.length) : folder;
  return [
    [root, ""],
    [folder, declared],
    [folder, folderOf(compiledIn)],
  ];
}

/** A module's `provides` clauses, in the form that the class path takes them. */
function servicesOf(moduleInfo: string, units: readonly Unit[]): [string, Uint8Array][] {
  const words = tokenize(moduleInfo).map(({ text }) => text);
  const full = (written: string): string => {
    const name = written.replaceAll(" ", "");
    const unit = units.find(({ types }) => types.includes(name));
    return unit ? qualified(unit.package, name) : name;
  };
  const clauses = words.join(" ").split(/ [{;] /);
  return clauses.flatMap((clause) => {
    const [, service, providers] = clause.match(/^provides ([\p{L}\d_$. ]+?) with (.+)/u) ?? [];
    if (service === undefined || providers === undefined) return [];
    return [[`META-INF/services/${full(service)}`, Buffer.from(providers.split(",").map(full).join("\n"))]];
  });
}

function folderOf(packageName: string): string {
  return qualified(packageName, "").replaceAll(".", "/");
}
