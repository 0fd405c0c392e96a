// Writes the files below dist/assets/, for bin/build.js.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, sep } from "node:path";
import picomatch from "picomatch";

export function copy(from, asset) {
  copyFileSync(from, placeFor(asset));
}

export function write(asset, text) {
  writeFileSync(placeFor(asset), text);
}

function placeFor(asset) {
  mkdirSync(dirname(`dist/assets/${asset}`), { recursive: true });
  return `dist/assets/${asset}`;
}

/**
 * A folder's from-packages.json names assets that come from node_modules. Each is one file's path, or else globs by
 * folder, whose files are packed into one JSON object by path. This gives the paths that were named.
 */
export function takeFromPackages(folder) {
  const list = `graders/${folder}/from-packages.json`;
  return Object.entries(existsSync(list) ? JSON.parse(readFileSync(list, "utf8")) : {}).flatMap(([asset, from]) => {
    if (typeof from === "string") copy(`node_modules/${from}`, `${folder}/${asset}`);
    else write(`${folder}/${asset}`, JSON.stringify(Object.fromEntries(Object.entries(from).flatMap(textsIn))));
    return typeof from === "string" ? from : Object.keys(from);
  });
}

function textsIn([folder, glob]) {
  const isWanted = picomatch(glob);
  return readdirSync(`node_modules/${folder}`, { recursive: true })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => isWanted(path))
    .sort()
    .map((path) => [`${folder}/${path}`, readFileSync(`node_modules/${folder}/${path}`, "utf8")]);
}
