import { readFileSync } from "node:fs";
import { assetPath } from "../files/installation.ts";
import type { Tree } from "../model/data.ts";

const read = new Map<string, Uint8Array>();

/** Helper programs from a language's own folder, for a launch's `support`. */
export function helperFiles(folder: string, names: readonly string[]): Tree {
  return new Map(
    names.map((name) => {
      const path = `languages/${folder}/${name}`;
      const bytes = read.get(path) ?? readFileSync(assetPath(path));
      read.set(path, bytes);
      return [name, bytes];
    }),
  );
}

/** The spec's libraries, as ../support/lib/<name>. */
export function libraryFiles(libraries: Tree): Tree {
  return new Map([...libraries].map(([path, bytes]) => [`lib/${path}`, bytes]));
}

/** Texts as files, leaving out those that are not given. */
export function textFiles(texts: Readonly<Record<string, string | undefined>>): Tree {
  return new Map(
    Object.entries(texts).flatMap(([name, text]) => (text === undefined ? [] : [[name, Buffer.from(text)]])),
  );
}
