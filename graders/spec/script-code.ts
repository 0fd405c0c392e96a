import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix, relative } from "node:path";
import { resolveModule } from "../checks/script-modules.ts";
import { isFile, readStaffTree } from "../files/disk.ts";
import { decodeSaved } from "../files/encoding.ts";
import { withLineFeeds } from "../files/text.ts";
import type { ScriptCode } from "../model/check.ts";
import { messageOf } from "../model/errors.ts";
import type { SpecContext } from "./context.ts";
import type { Path } from "./source.ts";
import { didYouMean } from "./spelling.ts";

const REQUIRE = /\brequire\((["'])([^"']+)\1\)/g;

/** Reads a grader script and its imports as CommonJS, so that a bundle or a worker needs no loader that strips types. */
export async function readScript(context: SpecContext, entry: string, path: Path): Promise<ScriptCode | undefined> {
  const folder = context.paths.scripts;
  if (!isFile(join(folder, entry))) {
    const advice = didYouMean(entry, readStaffTree(folder).keys()).trim();
    context.report(path, `missing script "${entry}"`, advice || `Put it in ${relative(context.paths.course, folder)}.`);
    return undefined;
  }
  const { transpile } = await import("./transpile.ts");
  const modules: Record<string, string> = {};
  const read = (name: string): void => {
    if (name in modules) return;
    const text = withLineFeeds(decodeSaved(readFileSync(join(folder, name)))?.text ?? "");
    const code = name.endsWith(".json") ? `module.exports = ${text};` : transpile(text, name);
    modules[name] = code;
    for (const [, , wanted = ""] of code.matchAll(REQUIRE)) {
      if (isBuiltin(wanted)) continue;
      const found = resolveModule(name, wanted, (candidate) => isFile(join(folder, candidate)));
      if (found === undefined) throw new Error(`${name} imports "${wanted}", which is not a file beside it`);
      read(found);
    }
  };
  try {
    read(posix.normalize(entry));
    return { entry: posix.normalize(entry), modules };
  } catch (error) {
    context.report(
      path,
      `the script does not load (${messageOf(error)})`,
      "A script may import types, Node's own modules, and files by relative path.",
    );
    return undefined;
  }
}
