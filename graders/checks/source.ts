import { posix } from "node:path";
import picomatch from "picomatch";
import { hashTree } from "../files/hash.ts";
import { isNotebook, LANGUAGE_CONSTRUCTS, languageNamed } from "../languages/table.ts";
import type { ActionOf, SourcePattern } from "../model/check.ts";
import { GraderError } from "../model/errors.ts";
import { NOTHING_OBSERVED } from "../model/observation.ts";
import { everyFileOf } from "../model/work.ts";
import type { Occurrence } from "../syntax/patterns.ts";
import { damagedNotebook } from "./damaged-notebook.ts";
import { withHelperFiles } from "./helper-files.ts";
import type { Kind } from "./kind.ts";
import { sourceSearchOf } from "./source-search.ts";
import { faultVerdict, type Judgement, PASSED, withCredit } from "./verdict.ts";

const CONSTRUCT_NAMES: Readonly<Record<string, string>> = {
  for: "a for loop",
  while: "a while loop",
  if: "an if",
  recursion: "recursion",
  global: "a global variable",
  try: "exception handling",
  ...LANGUAGE_CONSTRUCTS,
};

/**
 * The observation has one value for each pattern, `must` first: its first occurrence, or null. The last value is a
 * hash of the code, so that accepting one student's answer accepts no other that lacks the same thing.
 */
export const source: Kind<ActionOf<"source">> = {
  needs: () => [],
  async observe({ files, helpers, must, mustNot }, { work, context, task }) {
    const isNamed = (name: string): boolean => files.includes(name) || picomatch.isMatch(name, [...files]);
    const chosen = new Map([...work.files].filter(([name]) => isNamed(name)));
    // Of the spec's own `files`, a missing report or data file has no bearing on the code.
    const isRead = (name: string): boolean =>
      !helpers ||
      isNotebook(name) ||
      languageNamed(context.toolchain.language)?.extensions.includes(posix.extname(name)) !== false;
    const absent =
      files.filter(isRead).find((name) => work.missing.includes(name)) ??
      ([...chosen.keys()].some(isRead) ? undefined : files[0]);
    if (absent !== undefined)
      return { ...NOTHING_OBSERVED, fault: { cause: "missing", reason: `${absent} is missing.` } };
    const fault = damagedNotebook([...chosen.keys()], chosen);
    if (fault !== undefined) return { ...NOTHING_OBSERVED, fault };
    const searches = [...must, ...mustNot].map((pattern, index) => ({ ...pattern, forbidden: index >= must.length }));
    const { language } = context.toolchain;
    const { staffFiles } = task({ kind: "compile", files: [] });
    const own = [...everyFileOf(work)].filter(([name]) => !staffFiles.has(name) && (helpers || isNamed(name)));
    const searched = withHelperFiles(language, chosen, new Map(own));
    const search = await sourceSearchOf(language);
    if (search === undefined) throw new GraderError(`Goldstar has no grammar for ${language}.`);
    const { found, absentScope } = await search.firstOccurrences(searched, searches);
    if (absentScope !== undefined)
      return { ...NOTHING_OBSERVED, fault: { cause: "missing", reason: `There is no ${absentScope}.` } };
    return { ...NOTHING_OBSERVED, values: [...found, hashTree(searched)].map((value) => ({ value: value ?? null })) };
  },
  judge({ check, observation }) {
    if (observation.fault !== undefined) return faultVerdict(observation.fault);
    const { must, mustNot } = check.action;
    const failures = [...must, ...mustNot].flatMap((pattern, index): Judgement[] => {
      const found = (observation.values[index]?.value ?? null) as Occurrence | null;
      const failure = { status: "failed", cause: "requirement-unmet" } as const;
      if (index < must.length) return found === null ? [{ ...failure, ...reasonFor(pattern, "should") }] : [];
      if (found === null) return [];
      const { text, ...location } = found;
      const { file, cell, line } = location;
      return [
        {
          ...failure,
          ...reasonFor(pattern, "must not"),
          location,
          detail: cell === undefined ? `${file}:${line}: ${text}` : text,
        },
      ];
    });
    const outOf = must.length + mustNot.length;
    return failures[0] === undefined ? PASSED : withCredit(failures[0], check.partial, outOf - failures.length, outOf);
  },
};

/** A query means nothing to a student, so one with no description is told by the kind of code that it looks for. */
function reasonFor(pattern: SourcePattern, demand: string): Pick<Judgement, "reason" | "reworded"> {
  const reason = sentence(pattern, demand);
  if (pattern.kind !== "query" || pattern.description !== undefined) return { reason };
  const node = /\(\s*([a-z]\w*)/.exec(pattern.text)?.[1]?.replaceAll("_", " ");
  const description = `the ${node ?? "syntax"} that the assignment describes`;
  return { reason, reworded: { reason: sentence({ ...pattern, description }, demand) } };
}

function sentence({ kind, text, within, description }: SourcePattern, demand: string): string {
  const verb = { uses: "use", calls: "call", imports: "import", query: "use" }[kind];
  const thing =
    kind === "uses" ? (CONSTRUCT_NAMES[text] ?? `a ${text}`) : kind === "query" ? `the syntax ${text.trim()}` : text;
  return `${within ?? "The code"} ${demand} ${description === undefined ? `${verb} ${thing}` : `use ${description}`}.`;
}
