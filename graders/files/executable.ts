import { accessSync, constants, lstatSync, statSync } from "node:fs";
import { codeOf } from "../model/errors.ts";

/** Whether this user can start the file. */
export function isExecutable(path: string, platform: NodeJS.Platform = process.platform): boolean {
  try {
    if (!statSync(path).isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch (error) {
    return platform === "win32" && codeOf(error) === "EACCES" && isStoreAlias(path);
  }
}

/** A program from the Microsoft Store is a link that can be started, though nobody may look at what it leads to. */
function isStoreAlias(path: string): boolean {
  try {
    return !lstatSync(path).isDirectory();
  } catch {
    return false;
  }
}
