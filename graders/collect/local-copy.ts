import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isOutOfSpace } from "../files/disk.ts";
import { type Refs, refsOnDisk } from "./refs.ts";

const OBJECT_FOLDER = /^(?:pack|[0-9a-f]{2})$/;

/**
 * Makes a bare copy of an ordinary bare repository on this machine, in a third of the time that `git clone` takes.
 * It takes only regular files of objects, so it follows no link. Undefined leaves the job, and any complaint, to git.
 */
export function copyRepository(from: string, to: string, largest: number): Refs | undefined {
  try {
    // Read first, the refs can name no object that the copy lacks.
    const refs = refsOnDisk(from);
    const isUnusual = ["shallow", "objects/info/alternates"].some((name) => existsSync(join(from, name)));
    if (refs === undefined || isUnusual || /\[extensions|promisor/i.test(readFileSync(join(from, "config"), "utf8")))
      return undefined;
    const files = entriesIn(from, "", "folder", /^objects$/)
      .flatMap((objects) => entriesIn(from, objects, "folder", OBJECT_FOLDER))
      .flatMap((folder) => entriesIn(from, folder, "file", /^(?:[0-9a-f]+|pack-\w+\.(?:pack|idx))$/));
    if (files.length === 0 || files.reduce((sum, path) => sum + statSync(join(from, path)).size, 0) > largest)
      return undefined;
    for (const folder of new Set(["refs", ...files.map(dirname)])) mkdirSync(join(to, folder), { recursive: true });
    for (const path of files) copyFileSync(join(from, path), join(to, path));
    writeFileSync(join(to, "HEAD"), `ref: ${refs.head ?? "refs/heads/main"}\n`);
    writeFileSync(join(to, "config"), "[core]\n\tbare = true\n");
    writeFileSync(
      join(to, "packed-refs"),
      Object.entries(refs.tips)
        .map(([name, id]) => `${id} ${name}\n`)
        .join(""),
    );
    return refs;
  } catch (error) {
    if (isOutOfSpace(error)) throw error;
    return undefined;
  }
}

function entriesIn(root: string, folder: string, kind: "file" | "folder", names: RegExp): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => (kind === "file" ? entry.isFile() : entry.isDirectory()) && names.test(entry.name))
    .map(({ name }) => join(folder, name));
}
