import { execFile } from "node:child_process";
import { accessSync, constants, readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, parse } from "node:path";
import { isFile } from "../files/disk.ts";
import { GraderError } from "../model/errors.ts";

/** Variables that load code, or that point a version manager back at the current folder. */
const STEERING =
  /^(PYTHON(PATH|STARTUP|INSPECT)|RUBY(OPT|LIB|GEMS_GEMDEPS)|BUNDLE.*|(PYENV|RBENV|JENV)_DIR|(OLD)?PWD)$/;
const PATIENCE = 60_000;

/** Every program of this name on the PATH, in order. */
export function onPath(name: string, platform: NodeJS.Platform = process.platform): string[] {
  const known = (process.env.PATHEXT ?? ".COM;.EXE;.BAT;.CMD").toLowerCase().split(";").filter(Boolean);
  const suffixes = platform !== "win32" || known.some((one) => name.toLowerCase().endsWith(one)) ? [""] : known;
  const paths = isAbsolute(name) ? [name] : searchFolders().map((folder) => join(folder, name));
  return paths.flatMap((path) => suffixes.map((suffix) => path + suffix)).filter(isExecutable);
}

/**
 * The current folder may be a submission, so a relative entry is left out. So is `node_modules/.bin`, which
 * `npx` and `npm run` add for the current folder without being asked.
 */
function searchFolders(): string[] {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => isAbsolute(folder) && !/node_modules[\\/]\.bin[\\/]?$/.test(folder));
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

/** What a program prints, run far from the current folder. Undefined if it fails. */
export function ask(program: string, args: readonly string[]): Promise<string | undefined> {
  if (/\.(bat|cmd)$/i.test(program)) return Promise.resolve(undefined);
  const kept = Object.entries(process.env).filter(([name]) => !STEERING.test(name) && name.toUpperCase() !== "PATH");
  const env = { ...Object.fromEntries(kept), PATH: searchFolders().join(delimiter), LC_ALL: "C" };
  const options = { cwd: parse(process.execPath).root, env, timeout: PATIENCE, windowsHide: true };
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      // Going on to the next candidate would let the machine's load choose the toolchain.
      if (error?.killed) reject(new GraderError(`${program} did not answer within a minute. Check that it runs.`));
      else resolve(error ? undefined : `${stdout}\n${stderr}`);
    });
    child.stdin?.end();
  });
}

/** The program behind a shim of pyenv, rbenv, asdf or the like. Any other path is given back as it is. */
export async function pastShim(path: string): Promise<string> {
  if (basename(dirname(path)) !== "shims") return path;
  const root = dirname(dirname(path));
  const manager = basename(root).replace(/^\./, "");
  // A shim is a slow chain of shell scripts, and in the usual case one file says what it would choose.
  const chosen = process.env[`${manager.toUpperCase()}_VERSION`] ?? readText(join(root, "version"));
  const direct = join(root, "versions", chosen.trim().split(/[\s:]/)[0] ?? "", "bin", basename(path));
  if (isExecutable(direct)) return direct;
  const [program] = [join(root, "bin", manager), ...onPath(manager)].filter(isExecutable);
  const answer = program && (await ask(program, ["which", basename(path)]))?.split("\n")[0]?.trim();
  return answer && isAbsolute(answer) && isExecutable(answer) ? answer : path;
}

export function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

/** Empty if it cannot be read. */
export function readText(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

/** The paths in a folder, highest version first. Empty if it cannot be read. */
export function pathsIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .sort((a, b) => compareVersions(b, a))
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** By the numbers in them, so 3.10 comes after 3.9. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [a.match(/\d+/g) ?? [], b.match(/\d+/g) ?? []];
  for (let at = 0; at < Math.max(left.length, right.length); at++) {
    const difference = Number(left[at] ?? 0) - Number(right[at] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}
