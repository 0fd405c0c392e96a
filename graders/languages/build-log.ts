import type { Tree } from "../model/data.ts";
import type { Fault } from "../model/observation.ts";

/** As most compilers write it, perhaps behind a build tool's tag: `a.x:3:7: error: ...` or `a.x(3,7): error ...`. */
const COMPILE_ERROR =
  /^\s*(?:\[\w+\] +)*(\S.{0,300}?)(?::(\d+)(?::\d+)?|\((\d+),\d+\)): (?:fatal )?error\b[^:]{0,12}: (.*)/;
const TROUBLE =
  /\b(error|cannot|can't|could not|undefined|multiple definition|missing|no such|no rule|no targets|not found|does not exist|denied|stop)\b/i;
/** These say only that something else has failed. */
const AFTERMATH = /\*\*\* \[.*\] Error \d+|returned \d+ exit status|failed with exit code|: (warning|note): /;
const FULL_PATH = /(?<=^|[\s("'`[])(?:file:\/\/)?(?:[A-Z]:)?[\\/][^\s:"'()]{0,300}[\\/]work[\\/]([^\s:"'(),]+)/g;

/**
 * What a failed build's log shows to be its first real error. That is in the reason, so that builds which fail for
 * different causes are never taken for one shared mistake. `unexplained` is the reason for a log that shows none.
 */
export function errorInLog(log: string, files: Tree, staffFiles: ReadonlySet<string>, unexplained: string): Fault {
  const lines = log.split(/\r?\n/).map((line) => line.slice(0, 1000));
  for (const line of lines) {
    const [, path = "", number, other, message = ""] = COMPILE_ERROR.exec(line) ?? [];
    const file = fileAt(path, files);
    if (file === undefined) continue;
    return {
      cause: "does-not-compile",
      reason: `${file} does not compile: ${brief(message)}`,
      ...(!staffFiles.has(file) && { location: { file, line: Number(number ?? other) } }),
    };
  }
  // A tool that echoes its commands may name an option such as -Wno-error.
  const said = lines.find((line) => TROUBLE.test(line.replace(/\s-\S+/g, "")) && !AFTERMATH.test(line));
  const error = said ?? lines[lines.findIndex((line) => /^BUILD FAILED/.test(line)) + 1 || lines.length];
  return { cause: "build-failed", reason: error ? `The build failed: ${brief(error)}` : unexplained };
}

/** A log or a trace names files by their full paths, and a box may be somewhere else each time. */
export function withoutBoxPaths(text: string, files: Tree): string {
  return text.replace(FULL_PATH, (full, name: string) => (files.has(name.replaceAll("\\", "/")) ? name : full));
}

/** The build may have changed folder, so the path that it gives can be longer or shorter than the file's. */
function fileAt(written: string, files: Tree): string | undefined {
  const path = written.replaceAll("\\", "/").replace(/^(\.\.?\/)+/, "");
  const names = [...files.keys()].sort((a, b) => b.length - a.length);
  return names.find((name) => `/${path}`.endsWith(`/${name}`)) ?? names.findLast((name) => name.endsWith(`/${path}`));
}

/** Less all that says where, which differs between students who made the same mistake. */
function brief(line: string): string {
  const message = line
    .replace(/^.*(?:\*\*\*|\(\.\w[^)]*\):|\.\w+:\d+(?::\d+)?:) */, "")
    .replace(/[^\s"'`]*[\\/]work[\\/]/g, "")
    .replace(/; \S+\.o:.*| \[-W.*\]$| +Stop\.$/, "")
    .replace(/[‘’`]/g, "'")
    .trim()
    .slice(0, 160);
  return /[.!?]$/.test(message) ? message : `${message}.`;
}
