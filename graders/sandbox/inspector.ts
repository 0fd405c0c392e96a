import { statSync } from "node:fs";
import { outputOf } from "./children.ts";
import { SYSTEM_PATH } from "./environment.ts";
import { unlessGone } from "./platform.ts";
import { readAt, readProc } from "./proc.ts";

/** Reads the files in /proc that only a program's own user, or a root that may trace it, can open. */
export interface Inspector {
  /** Files of one line each. Undefined unless all can be read. */
  lines(paths: readonly string[]): Promise<readonly string[] | undefined>;
  text(path: string): Promise<string | undefined>;
  bytes(path: string, position: bigint, length: number): Promise<Buffer | undefined>;
  inode(path: string): Promise<number | undefined>;
}

export const DIRECTLY: Inspector = {
  async lines(paths) {
    const lines = paths.flatMap((path) => readProc(path) ?? []);
    return lines.length === paths.length ? lines : undefined;
  },
  text: async (path) => readProc(path),
  async bytes(path, position, length) {
    const bytes = readAt(path, position, length);
    return bytes && Buffer.from(bytes);
  },
  inode: async (path) => unlessGone(() => statSync(path).ino),
};

/** Root in a container may not trace, but may become the program's user and ask as that. */
export function asUser(uid: number): Inspector {
  const options = { uid, gid: uid, cwd: "/", env: { PATH: SYSTEM_PATH.join(":") }, extendEnv: false, timeout: 10_000 };
  const text = async (tool: string, args: readonly string[]): Promise<string | undefined> =>
    (await outputOf(tool, args, options))?.toString("latin1");
  return {
    lines: async (paths) => (await text("cat", paths))?.split("\n", paths.length),
    text: (path) => text("cat", [path]),
    bytes: (path, position, length) =>
      outputOf("dd", [`if=${path}`, "bs=1", `skip=${position}`, `count=${length}`], options),
    inode: async (path) => Number(await text("stat", ["-L", "-c", "%i", path])),
  };
}
