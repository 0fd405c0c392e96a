import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, parse } from "node:path";
import { isExecutable } from "../files/executable.ts";
import { GraderError } from "../model/errors.ts";
import { rememberedAnswer } from "./answers.ts";

/** Variables that point a program or a version manager back at the current folder, or at the shell that was in it. */
const OF_THIS_FOLDER = /^([A-Z]+ENV_DIR|(OLD)?PWD|SHLVL|_)$/;
const PATIENCE = 60_000;

/** Every program of this name on the PATH, in order. */
export function onPath(name: string, platform: NodeJS.Platform = process.platform): string[] {
  const known = (process.env.PATHEXT ?? ".COM;.EXE;.BAT;.CMD").toLowerCase().split(";").filter(Boolean);
  const suffixes = platform !== "win32" || known.some((one) => name.toLowerCase().endsWith(one)) ? [""] : known;
  const paths = isAbsolute(name) ? [name] : searchFolders().map((folder) => join(folder, name));
  return paths
    .flatMap((path) => suffixes.map((suffix) => path + suffix))
    .filter((path) => isExecutable(path, platform));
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

export interface AskOptions {
  /** Variables that the program must not get, since they load code. */
  readonly withheld?: readonly RegExp[];
  /** The answer changes only when the program itself does, so a recent one will do. */
  readonly lasting?: boolean;
}

/** What a program prints, run far from the current folder. Undefined if it fails. */
export async function ask(
  program: string,
  args: readonly string[],
  options: AskOptions = {},
): Promise<string | undefined> {
  if (/\.(bat|cmd)$/i.test(program)) return undefined;
  const withheld = [OF_THIS_FOLDER, /^PATH$/i, ...(options.withheld ?? [])];
  const kept = Object.entries(process.env).filter(([name]) => !withheld.some((pattern) => pattern.test(name)));
  const env = { ...Object.fromEntries(kept), PATH: searchFolders().join(delimiter), LC_ALL: "C" };
  const run = async (): Promise<string | undefined> => {
    const { execa } = await import("execa");
    const settings = { cwd: parse(process.execPath).root, env, extendEnv: false, timeout: PATIENCE };
    const { timedOut, failed, stdout, stderr } = await execa(program, args, {
      ...settings,
      stdin: "ignore",
      reject: false,
    });
    // Going on to the next candidate would let the machine's load choose the toolchain.
    if (timedOut) throw new GraderError(`${program} did not answer within a minute. Check that it runs.`);
    return failed ? undefined : `${stdout}\n${stderr}`;
  };
  return options.lasting ? rememberedAnswer(program, [args, env], run) : run();
}

/** The program behind a shim of pyenv, asdf, rustup or the like. Any other path is given back as it is. */
export async function pastShim(path: string): Promise<string> {
  const real = realPath(path);
  if (basename(real) === "rustup" && basename(path) !== "rustup") {
    const chosen = (await ask(real, ["which", basename(path)]))?.split("\n")[0]?.trim();
    return chosen && isAbsolute(chosen) && isExecutable(chosen) ? chosen : path;
  }
  if (basename(dirname(path)) !== "shims") return path;
  const root = dirname(dirname(path));
  const manager = basename(root).replace(/^\./, "");
  // A shim is a slow chain of shell scripts, and in the usual case one file says what it would choose.
  const chosen = process.env[`${manager.toUpperCase()}_VERSION`] ?? readText(join(root, "version"));
  const direct = join(root, "versions", chosen.trim().split(/[\s:]/)[0] ?? "", "bin", basename(path));
  if (isExecutable(direct)) return direct;
  const [program] = [join(root, "bin", manager), ...onPath(manager)].filter((one) => isExecutable(one));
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
