import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { chmodSync, chownSync, lstatSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { assetPath } from "../files/installation.ts";
import { Box } from "./box.ts";
import { inFolder, removeOne, walk } from "./folder.ts";
import { unlessGone } from "./host.ts";
import type { Launch } from "./sandbox.ts";

/** What reap.mjs must undo if the grader dies. */
export interface Debts {
  readonly groups: Set<number>;
  readonly uids: Set<number>;
  /** The permissions to give back, by path. */
  readonly modes: Map<string, number>;
}

// A shell waits, since it costs next to nothing. Node starts only if the grader went without saying "done".
const KEEPER = 'while read -r line; do debts=$line; done; [ "$debts" = done ] || exec "$@" "$debts"';

/** The temporary folder that holds the boxes of a level without namespaces, and the keeper that clears up after it. */
export class Yard {
  readonly debts: Debts = { groups: new Set(), uids: new Set(), modes: new Map() };
  readonly path = realpathSync.native(mkdtempSync(join(tmpdir(), "goldstar-")));
  private readonly keeper: ChildProcess | undefined;
  private boxes = 0;

  constructor() {
    // Windows has its own way: Node puts its children in a job that ends with it.
    if (process.platform === "win32") return;
    const reap = [process.execPath, assetPath("sandbox/reap.mjs"), this.path];
    this.keeper = spawn("/bin/sh", ["-c", KEEPER, "sh", ...reap], {
      cwd: "/",
      env: {},
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
    });
    this.keeper.on("error", () => {}).unref();
    this.keeper.stdin?.on("error", () => {});
  }

  /** To be called after each change to `debts`. */
  record(): void {
    const { groups, uids, modes } = this.debts;
    this.keeper?.stdin?.write(`${JSON.stringify({ groups: [...groups], uids: [...uids], modes: [...modes] })}\n`);
  }

  makeBox(launch: Launch, uid?: number): { path: string; box: Box; remove(): void } {
    const path = join(this.path, String(++this.boxes));
    mkdirSync(path, 0o700);
    if (uid !== undefined) {
      chmodSync(this.path, 0o711);
      chownSync(path, 0, uid);
      chmodSync(path, 0o750);
    }
    const box = new Box(path, uid);
    const remove = (): void => removeAll(Buffer.from(path));
    try {
      box.fill(launch);
    } catch (error) {
      remove();
      throw error;
    }
    return { path, box, remove };
  }

  close(): void {
    removeAll(Buffer.from(this.path));
    this.keeper?.stdin?.end("done\n");
  }
}

/** Follows no link, and copes with closed folders, and with folders nested deeper than a path can name. */
export function removeAll(path: Buffer): void {
  inFolder(path, (held) =>
    walk(held, { enter: () => true, leave: (entry) => void removeOne(entry.path, entry.stats) }),
  );
  const stats = unlessGone(() => lstatSync(path));
  if (stats === undefined || removeOne(path, stats)) return;
  // Windows holds on to the files of a process for a moment after it ends.
  if (process.platform === "win32") unlessGone(() => rmSync(path, { recursive: true, force: true, maxRetries: 3 }));
  else spawnSync("/bin/rm", ["-rf", "--", path.toString()], { stdio: "ignore" });
}
