import { isFile } from "../../files/disk.ts";
import type { Unbuffering } from "../parts.ts";
import type { Plan } from "../process.ts";
import { textFiles } from "../support.ts";

const STDBUF = "/usr/bin/stdbuf";

/** Most programs hold their prompts back on a pipe. A command may start any language, so each one is told not to. */
export function unbuffered(launch: Plan["launch"], ways: readonly Unbuffering[]): Plan["launch"] {
  const variables = ways.flatMap(({ folderVariable }) => folderVariable ?? []);
  // Only a shell in the box knows its full path, which is needed if the command changes folder.
  const anchors = variables.map((name) => `${name}="$PWD/../support" `).join("");
  const anchor = process.platform === "win32" ? [] : ["/bin/sh", "-c", `${anchors}exec "$@"`, "sh"];
  const canPreload = process.platform === "linux" && isFile(STDBUF);
  return {
    ...launch,
    command: [...anchor, ...(canPreload ? [STDBUF, "-o0"] : []), ...launch.command],
    support: new Map([...(launch.support ?? []), ...ways.flatMap(({ files = {} }) => [...textFiles(files)])]),
    env: Object.assign(
      { ...launch.env },
      Object.fromEntries(variables.map((name) => [name, "../support"])),
      ...ways.map(({ env }) => env),
    ),
  };
}
