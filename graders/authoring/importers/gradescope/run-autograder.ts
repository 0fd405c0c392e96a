import { posix } from "node:path";
import { nameOf } from "../../../submissions/paths.ts";
import type { Remark } from "../importer.ts";
import type { Installs } from "../installs.ts";
import { commandsIn, scriptOf } from "../shell.ts";
import type { ImportSource } from "../source.ts";

/** What `run_autograder` and `setup.sh` do, and the scripts that they start. */
export interface Scripts {
  /** The students' files, by the paths that they are copied to. Empty where all are copied at once. */
  readonly files: readonly string[];
  /** Commands that compile the work. */
  readonly builds: readonly string[];
  /** The paths of the scripts themselves. */
  readonly scripts: ReadonlySet<string>;
  /** On commands that nothing stands in for. */
  readonly remarks: readonly Remark[];
}

const SUBMISSION = /^(\/autograder|\.\.)\/submission\//;
const BUILDER = /^(make|gcc|g\+\+|cc|c\+\+|clang(\+\+)?|cmake|javac|rustc|ghc)$/;
/** Goldstar does these jobs itself. */
const REPLACED =
  /^(cd|echo|printf|exit|set|export|source|\.|\[\[?|test|true|for|mkdir|chmod|cat|ls|rm|cp|mv|find|touch|python[\d.]*|java|mvn|gradlew?|update-alternatives|add-apt-repository|timeout|)$/;

/** `top` is the folder of `run_autograder`. All paths are below it. */
export function readScripts(source: ImportSource, top: string, installs: Installs): Scripts {
  const [files, builds, scripts, remarks]: [string[], string[], Set<string>, Remark[]] = [[], [], new Set(), []];
  const follow = (script: string): void => {
    if (scripts.has(script) || !source.has(top + script)) return;
    scripts.add(script);
    const text = source.text(top + script);
    for (const command of commandsIn(text)) {
      const place = `${top}${script}:${text.slice(0, command.start).split("\n").length}`;
      const written = withoutAutograderPaths(text.slice(command.start, command.end));
      const inner = posix.normalize(withoutAutograderPaths(scriptOf(command) ?? ""));
      if (/^(cp|mv)$/.test(command.program)) files.push(...copiedBy(command.words));
      if (source.has(top + inner)) follow(inner);
      else if (BUILDER.test(command.program) && script !== "setup.sh") builds.push(written);
      else if (installs.strip(written, place) !== "" && !REPLACED.test(command.program))
        remarks.push({
          place,
          text: `"${written}" is not run. If the tests rest on it, they will fail on the reference.`,
        });
    }
  };
  follow("run_autograder");
  follow("setup.sh");
  return { files: [...new Set(files)], builds, scripts, remarks };
}

/** The submission and the autograder's own files now lie together, in the working folder. */
export function withoutAutograderPaths(text: string): string {
  return text.replace(/\/autograder\/(submission|source)(?![\w.])/g, ".");
}

function copiedBy(words: readonly string[]): string[] {
  const paths = words.slice(1).filter((word) => !word.startsWith("-"));
  const target = posix.normalize(withoutAutograderPaths(paths.pop() ?? ""));
  return paths
    .filter((path) => SUBMISSION.test(path) && /\.\w+$/.test(path) && !path.includes("$"))
    .map((path) => {
      if (/^(\/|\.\.)|\$/.test(target)) return nameOf(path);
      return /\.\w+$/.test(target) ? target : posix.join(target, nameOf(path));
    });
}
