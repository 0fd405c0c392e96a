import { realpathSync } from "node:fs";
import { delimiter, dirname, resolve } from "node:path";
import { isInside } from "../../../graders/files/disk.ts";

// CONFORMANCE=<language>[:<folder of tools>] runs one language, with that folder first on the PATH.
const [, chosen, given] = /^([^:]+)(?::(.+))?$/.exec(process.env.CONFORMANCE ?? "") ?? [];
const folder = given && realpathSync(resolve(given));
if (folder) process.env.PATH = [folder, process.env.PATH].join(delimiter);

export function isChosen({ language }) {
  return chosen === undefined || chosen === language;
}

/** A run on the default tools must never pass for one on the tools that were asked for. */
export function confirmToolchain(tools) {
  if (!folder) return;
  for (const { name, path, version } of tools.values()) {
    if (!isInside(path, dirname(folder))) throw new Error(`${name} was taken from ${path}, and not from ${folder}.`);
    console.log(`${name} ${version}, at ${path}`);
  }
}
