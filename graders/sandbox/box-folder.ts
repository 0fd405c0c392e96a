import { chmodSync, chownSync, mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { assetPath } from "../files/installation.ts";
import { Box } from "./box.ts";
import { type ChildProcess, spawn } from "./children.ts";
import { removeAll } from "./folder.ts";
import type { Launch } from "./sandbox.ts";

/** What cleanup.mjs must undo if the grader dies. */
export interface PendingCleanup {
  readonly groups: Set<number>;
  readonly uids: Set<number>;
  /** The permissions to give back, by path. */
  readonly modes: Map<string, number>;
}

// A shell waits, since it costs next to nothing. Node starts only if the grader went without saying "done".
const CLEANER =
  'while read -r line; do pending=$line; done; [ "$pending" = done ] || { "$@" "$pending"; /bin/rm -rf -- "$3"; }';

/** The temporary folder that holds the boxes of a level without namespaces, and the cleaner that clears up after it. */
export class BoxFolder {
  readonly pending: PendingCleanup = { groups: new Set(), uids: new Set(), modes: new Map() };
  readonly path = realpathSync.native(mkdtempSync(join(tmpdir(), "goldstar-")));
  private readonly cleaner: ChildProcess | undefined;
  private made = 0;

  constructor() {
    // Windows has its own way: Node puts its children in a job that ends with it.
    if (process.platform === "win32") return;
    const cleanup = [process.execPath, assetPath("sandbox/cleanup.mjs"), this.path];
    this.cleaner = spawn("/bin/sh", ["-c", CLEANER, "sh", ...cleanup], {
      cwd: "/",
      env: {},
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
    });
    this.cleaner.on("error", () => {}).unref();
    this.cleaner.stdin?.on("error", () => {});
  }

  /** To be called after each change to `pending`. */
  record(): void {
    const { groups, uids, modes } = this.pending;
    this.cleaner?.stdin?.write(`${JSON.stringify({ groups: [...groups], uids: [...uids], modes: [...modes] })}\n`);
  }

  makeBox(launch: Launch, uid?: number): { path: string; box: Box; remove(): void } {
    const path = join(this.path, String(++this.made));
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
    this.cleaner?.stdin?.end("done\n");
  }
}
