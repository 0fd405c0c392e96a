import { posix } from "node:path";
import picomatch from "picomatch";
import { asBuffer } from "../../files/text.ts";
import { languageNamed } from "../../languages/table.ts";
import type { ActionOf } from "../../model/check.ts";
import type { Tree } from "../../model/data.ts";
import { withHelperFiles } from "../helper-files.ts";
import type { Stage } from "../kind.ts";

export interface Linted {
  readonly own: Tree;
  readonly staff: Tree;
  /** A file that should be linted, and was not handed in. */
  readonly absent?: string;
}

/** Files that some linters read as their settings, and that a glob of sources can match. */
const SETTINGS = /(^|\/)(\.[^/]+|[^/]+\.config\.\w+)$/;
const COMMENT = /(?:#|\/\/|\/\*|--|^\s*\*).*/gm;
/** As in `noqa`, `NOLINT`, `somelint: disable`, `CHECKSTYLE.OFF` and a linter's own name before its settings. */
const SUPPRESSION =
  /\b(?:no(?:qa|pep8|lint|pmd)|\w{0,12}(?:lint|check|style|cop|type|ruff|biome)\W{1,3}(?:disable|ignore|off|suppress|skip|todo|stop)|(?<=\/\*\s{0,8})\w{0,8}lint\s)/gi;

export function filesToLint({ files, helpers, endings, name }: ActionOf<"lint">, stage: Stage): Linted {
  const { work, context, task } = stage;
  const { language } = context.toolchain;
  const overlaid = task({ kind: "compile", files: [] });
  const sources = endings ?? languageNamed(language)?.extensions;
  // A module with the linter's name could be started in its place.
  const isRead = (path: string): boolean =>
    !SETTINGS.test(path) &&
    posix.parse(path).name !== name &&
    (!helpers || sources === undefined || sources.includes(posix.extname(path)));
  const candidates = [...work.files].filter(([path]) => isRead(path) && !overlaid.staffFiles.has(path));
  const named = candidates.filter(([path]) => files.includes(path) || picomatch.isMatch(path, [...files]));
  return {
    own: helpers ? withHelperFiles(language, new Map(named), new Map(candidates)) : new Map(named),
    staff: new Map([...overlaid.files].filter(([path]) => overlaid.staffFiles.has(path))),
    absent:
      files.find((file) => isRead(file) && work.missing.includes(file) && !overlaid.staffFiles.has(file)) ??
      (named.length === 0 ? files[0] : undefined),
  };
}

/** Spoils each comment that would switch the linter off, by one letter, so that no line or column moves. */
export function withoutSuppressions(files: Tree, { allowSuppression, suppressions = [] }: ActionOf<"lint">): Tree {
  if (allowSuppression) return files;
  const spoiled = (word: string): string => word.replace(/[a-z]/i, (letter) => (letter < "a" ? "X" : "x"));
  return new Map(
    [...files].map(([name, bytes]) => {
      const text = asBuffer(bytes)
        .toString("latin1")
        .replace(COMMENT, (comment) => comment.replace(SUPPRESSION, spoiled));
      const changed = suppressions.reduce((rest, word) => rest.replaceAll(word, spoiled), text);
      return [name, Buffer.from(changed, "latin1")];
    }),
  );
}
