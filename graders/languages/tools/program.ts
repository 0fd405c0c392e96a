import { basename, dirname, join } from "node:path";
import type { MissingTool, Tool } from "../language.ts";
import { notInstalled } from "./install.ts";
import { readableFor } from "./readable.ts";
import { ask, onPath, pastShim, realPath } from "./search.ts";

const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = { cc: ["gcc", "clang"], make: ["mingw32-make"] };

/** Any program on the PATH. */
export async function findProgram(name: string): Promise<Tool | MissingTool> {
  const [first] = [name, ...(OTHER_NAMES[name] ?? [])].flatMap((one) => onPath(one));
  if (first === undefined) return notInstalled(name);
  const linked = await pastShim(first);
  const real = realPath(linked);
  // One file can be many programs (clang++, busybox, rustup), which tell by the name that they were started under.
  const path = basename(real) === basename(linked) ? real : lastLinkNamed(linked, real);
  const answer = await ask(path, name === "go" ? ["version"] : ["--version"]);
  return {
    name,
    path,
    version: answer?.match(/\d+(\.\d+)+/)?.[0] ?? "unknown",
    readable: [...new Set([...readableFor(real), ...readableFor(path)])],
    binFolders: [dirname(path)],
  };
}

function lastLinkNamed(linked: string, real: string): string {
  const sibling = join(dirname(real), basename(linked));
  return realPath(sibling) === real ? sibling : join(realPath(dirname(linked)), basename(linked));
}
