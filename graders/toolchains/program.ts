import { basename, dirname, join } from "node:path";
import { notInstalled } from "./install.ts";
import { readableFolders, readableFor } from "./readable.ts";
import { ask, onPath, pastShim, realPath } from "./search.ts";
import type { MissingTool, ProgramFacts, Tool } from "./tool.ts";

/** Any program on the PATH. */
export async function findProgram(
  name: string,
  facts: ProgramFacts = {},
  withheld: readonly RegExp[] = [],
): Promise<Tool | MissingTool> {
  const [first] = [name, ...(facts.otherNames ?? [])].flatMap((one) => onPath(one));
  if (first === undefined) return notInstalled(name, facts);
  const linked = await pastShim(first);
  const real = realPath(linked);
  // One file can be many programs (such as busybox), which tell by the name that they were started under.
  const path = basename(real) === basename(linked) ? real : lastLinkNamed(linked, real);
  const answer = await ask(path, facts.versionArgs ?? ["--version"], { withheld, lasting: true });
  return {
    name,
    path,
    version: answer?.match(/\d+(\.\d+)+/)?.[0] ?? "unknown",
    readable: [...new Set([...readableFor(real), ...readableFor(path), ...readableFolders(facts.readable ?? [])])],
    binFolders: [dirname(path)],
  };
}

function lastLinkNamed(linked: string, real: string): string {
  const sibling = join(dirname(real), basename(linked));
  return realPath(sibling) === real ? sibling : join(realPath(dirname(linked)), basename(linked));
}
