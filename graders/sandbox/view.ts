import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { isFolder, isInside } from "../files/disk.ts";
import { GraderError } from "../model/errors.ts";
import { unlessGone } from "./platform.ts";
import { closedFolderAbove } from "./secrets.ts";

/** Where the box is, as its program sees it. */
export const BOX = "/box";

const SYSTEM = ["/usr", "/etc", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
const DEVICES = ["null", "zero", "full", "random", "urandom"];

/** A host path that is shown, or a place in the view that is covered up. */
type Mount = { readonly at: string; readonly from?: string; readonly cover?: "folder" | "file" };

export interface Mounts {
  /** For bubblewrap, once the box is mounted. */
  readonly args: readonly string[];
  /** Mount points inside the box, by their paths in it. */
  readonly inBox: ReadonlySet<string>;
}

/** The file system that a program sees at the `namespaces` level. */
export class View {
  private readonly system: Mount[] = [];
  private readonly fixed: string[] = [];
  private readonly found = new Map<string, string>();

  constructor(
    private readonly secret: readonly string[],
    private readonly dropsRoot: boolean,
  ) {
    for (const path of SYSTEM) {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (stats?.isSymbolicLink()) this.fixed.push("--symlink", readlinkSync(path), path);
      else if (stats) this.system.push({ at: path, from: path });
    }
    // Built by hand, since bubblewrap's own /dev is writable and offers terminals.
    this.fixed.push("--dir", "/dev");
    for (const name of DEVICES) this.fixed.push("--dev-bind-try", `/dev/${name}`, `/dev/${name}`);
    for (const [fd, name] of ["stdin", "stdout", "stderr"].entries()) {
      this.fixed.push("--symlink", `/proc/self/fd/${fd}`, `/dev/${name}`);
    }
    this.fixed.push("--symlink", "/proc/self/fd", "/dev/fd", "--proc", "/proc");
    for (const path of ["/tmp", "/dev/shm"]) this.fixed.push("--symlink", `${BOX}/tmp`, path);
  }

  mounts(readable: readonly string[]): Mounts {
    const hidden = this.hidden();
    const mounts = [...this.system, ...this.system.flatMap((mount) => covers(mount, hidden))];
    for (const at of [...new Set(readable.map((path) => resolve(path)))].sort()) {
      const from = this.real(at);
      if (from === undefined || hidden.includes(from)) continue;
      // Where the path leads into a folder that is shown already, only its real place can need a mount.
      const shown = innermost(mounts, at)?.from !== undefined || SYSTEM.some((path) => isInside(at, path));
      const mount = { at: shown && innermost(mounts, at)?.cover === undefined ? from : at, from };
      const above = innermost(mounts, mount.at);
      if (above?.from !== undefined) {
        const closed = this.dropsRoot ? closedFolderAbove(mount.at) : undefined;
        if (closed === undefined || !isInside(closed, above.at) || closed === above.at) continue;
        mounts.push({ at: closed, cover: "folder" });
      }
      mounts.push(mount, ...covers(mount, hidden));
    }
    const placed = mounts.sort((a, b) => a.at.length - b.at.length).map((one) => ({ ...one, at: placeOf(one.at) }));
    const sealed = placed.flatMap(({ at, cover }) => (cover === "folder" ? ["--remount-ro", at] : []));
    return {
      args: [...this.fixed, ...placed.flatMap(argsOf), ...sealed, "--remount-ro", "/"],
      inBox: new Set(placed.flatMap(({ at }) => (isInside(at, BOX) ? relative(BOX, at) : []))),
    };
  }

  /** Real paths. One that does not exist yet, such as a new output folder, is looked for at each launch. */
  private hidden(): string[] {
    const secret = this.secret.flatMap((path) => this.real(path) ?? []);
    const needed = secret.find((path) => SYSTEM.includes(path));
    if (needed) throw new GraderError(`${needed} cannot be hidden from programs. Use a folder of its own below it.`);
    const personal = [unlessGone(homedir) ?? "/", tmpdir()].flatMap((path) => this.real(path) ?? []);
    // Some system accounts have /usr/sbin or the like for a home.
    return [...new Set([...secret, ...personal.filter((path) => !/^(\/usr(\/local)?)?(\/s?bin|\/etc)?$/.test(path))])];
  }

  private real(path: string): string | undefined {
    const real = this.found.get(path) ?? unlessGone(() => realpathSync.native(path));
    if (real !== undefined) this.found.set(path, real);
    return real;
  }
}

/** What must be covered up inside a folder that is shown. */
function covers({ at, from }: Mount, hidden: readonly string[]): Mount[] {
  const within = hidden.filter((path) => from !== undefined && path !== from && isInside(path, from));
  return within
    .filter((path) => !within.some((other) => other !== path && isInside(path, other)))
    .map((path) => ({ at: join(at, relative(from ?? at, path)), cover: isFolder(path) ? "folder" : "file" }));
}

function innermost(mounts: readonly Mount[], path: string): Mount | undefined {
  return mounts.filter(({ at }) => isInside(path, at)).sort((a, b) => b.at.length - a.at.length)[0];
}

/** /tmp is a link into the box. */
function placeOf(path: string): string {
  return path.replace(/^\/(tmp|dev\/shm)\//, `${BOX}/tmp/`);
}

function argsOf({ at, from, cover }: Mount): string[] {
  if (from === undefined) return cover === "folder" ? ["--tmpfs", at] : ["--ro-bind", "/dev/null", at];
  // Left to itself, bubblewrap makes the folders above a mount closed to other users.
  return [...(dirname(at) === "/" ? [] : ["--dir", dirname(at)]), "--ro-bind", from, at];
}
