import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { isFile, namesIn } from "../files/disk.ts";
import type { Address } from "./address.ts";
import { git } from "./git.ts";

export const FEEDBACK_BRANCH = "refs/heads/goldstar/feedback";

/** A repository's branches and tags at one moment. */
export interface Refs {
  /** The default branch's full name, if it has a commit. */
  readonly head?: string;
  /** By full name. A tag gives what it points to. */
  readonly tips: Readonly<Record<string, string>>;
}

export async function refsAt(remote: Address): Promise<Refs> {
  const listing = await git(["ls-remote", "--symref", "--", remote.url], { remote });
  const tips = [...listing.matchAll(/^([0-9a-f]+)\t(refs\/(?:heads|tags)\/.+?)(?:\^\{\})?$/gm)];
  return refsOf(
    /^ref: (.+)\tHEAD$/m.exec(listing)?.[1],
    tips.map(([, id = "", name = ""]) => [name, id]),
  );
}

export async function refsIn(repository: string): Promise<Refs> {
  const format = "--format=%(refname) %(objectname) %(*objectname) %(HEAD)";
  const listing = await git(["for-each-ref", format, "refs/heads", "refs/tags"], { repository });
  const rows = listing.split("\n").flatMap((line) => (line === "" ? [] : [line.split(" ")]));
  const head = rows.find((row) => row[3] === "*")?.[0];
  return refsOf(
    head,
    rows.map(([name = "", id = "", tagged]) => [name, tagged || id]),
  );
}

/**
 * The same from a repository's own files, which saves a process. Undefined where only git can tell, as with a tag that
 * is not packed, or another way of storing refs.
 */
export function refsOnDisk(repository: string): Refs | undefined {
  try {
    const text = (path: string): string => readFileSync(join(repository, path), "utf8");
    const packed = isFile(join(repository, "packed-refs")) ? text("packed-refs") : "";
    const loose = readdirSync(join(repository, "refs/heads"), { recursive: true, withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .map(({ parentPath, name }) => relative(repository, join(parentPath, name)).replaceAll(sep, "/"));
    const tips = [...packed.matchAll(/^([0-9a-f]+) (refs\/(?:heads|tags)\/.+)(?:\n\^([0-9a-f]+))?$/gm)];
    const ids = loose.map((name) => [name, text(name).trim()] as const);
    const isPlain = ids.every(([name, id]) => /^[0-9a-f]{40,64}$/.test(id) && !/\s|\.lock$/.test(name));
    if (!isPlain || namesIn(join(repository, "refs/tags")).length > 0) return undefined;
    return refsOf(/^ref: (.+)$/m.exec(text("HEAD"))?.[1], [
      ...tips.map(([, id = "", name = "", tagged]) => [name, tagged ?? id] as const),
      ...ids,
    ]);
  } catch {
    return undefined;
  }
}

/** Goldstar's own branch is nobody's work. */
function refsOf(head: string | undefined, all: readonly (readonly [name: string, id: string])[]): Refs {
  const tips = Object.fromEntries(all.filter(([name]) => name !== FEEDBACK_BRANCH));
  return { head: head !== undefined && head in tips ? head : undefined, tips };
}
