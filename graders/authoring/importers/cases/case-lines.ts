import { folderOf, groupBy, listOf, nameOf } from "../../../submissions/paths.ts";
import { readDataFile } from "../data-file.ts";
import { idMaker } from "../ids.ts";
import type { Remark, SpecData } from "../importer.ts";
import { sumOf } from "../rubric.ts";
import type { ImportSource } from "../source.ts";
import { type Case, hasInput, type Part } from "./case-files.ts";

export interface CaseLines {
  readonly rubric: readonly SpecData[];
  readonly total: number;
  /** By path below `fixtures/<id>/`. */
  readonly fixtures: Map<string, string | Uint8Array>;
  /** The cases' own shell lines. */
  readonly commands: readonly string[];
  readonly leftOut: readonly Remark[];
  readonly differences: readonly Remark[];
}

/** The name of each part in the course. A spec needs no pattern for the first two. */
const ENDINGS = {
  stdin: "in",
  stdout: "out",
  args: "args",
  command: "run",
  stderr: "err",
  exit: "rc",
  title: "desc",
  hint: "hint",
};

/** A rubric line for each folder of cases, with a point for each case unless its settings say otherwise. */
export function caseLines(source: ImportSource, all: readonly Case[]): CaseLines {
  const fixtures = new Map<string, string | Uint8Array>();
  const commands: string[] = [];
  const cases = all.filter(hasInput).map((one) => ({ ...one, ...settingsOf(source, one) }));
  const newId = idMaker();
  const groups = groupBy(cases, ({ name, weight, hidden }) => JSON.stringify([folderOf(name), weight, hidden]));
  const rubric = [...groups.values()].map((group) => {
    const [{ name, weight, hidden }] = group;
    const id = newId(folderOf(name) || (hidden ? "hidden" : "cases"));
    const newName = idMaker();
    const used = new Set<string>();
    for (const one of group) {
      const stem = `inputs/${id}/${newName(nameOf(one.name))}`;
      for (const [part, content] of contentsOf(source, one, one.hint)) {
        fixtures.set(`${stem}.${ENDINGS[part]}`, content);
        if (part === "command") commands.push(String(content));
        used.add(part);
      }
    }
    const patterns = Object.entries(ENDINGS)
      .slice(2)
      .filter(([part]) => used.has(part));
    const folder = {
      folder: id,
      stdin: used.has("stdin") ? undefined : "none",
      ...Object.fromEntries(patterns.map(([part, ending]) => [part, `*.${ending}`])),
    };
    const points = sumOf(group.map(() => weight));
    return { id, points, hidden: hidden || undefined, checks: [{ id: "case", run: {}, cases: folder }] };
  });
  const unanswered = cases.filter(({ parts }) => parts.stdout === undefined);
  const orphans = all.filter((one) => !hasInput(one)).flatMap(({ parts }) => parts.stdout ?? parts.stderr ?? []);
  return {
    rubric,
    total: sumOf(rubric.map(({ points }) => points)),
    fixtures,
    commands,
    leftOut: orphans.map((place) => ({ place, text: "This answer has no input, arguments or command beside it." })),
    differences: [
      ...cases.flatMap(({ unused }) =>
        unused.map((place) => ({ place, text: "Its case has another file for the same purpose, which is used." })),
      ),
      ...cases
        .flatMap(({ parts }) => [parts.command === undefined ? parts.before : undefined, parts.after])
        .flatMap((place) =>
          place ? { place, text: "This step is not run. If it matters, put it in a command." } : [],
        ),
      ...unanswered.slice(0, 1).map(({ name, parts }) => ({
        place: parts.stdin ?? parts.command ?? name,
        text: `There is no expected output for ${listOf(unanswered.map((one) => one.name))}, so the reference's counts.`,
      })),
    ],
  };
}

/** Gradescope's sample keeps these in a settings.yml beside each case. */
function settingsOf(source: ImportSource, { parts }: Case): { weight: number; hidden: boolean; hint?: string } {
  const settings = parts.settings === undefined ? undefined : readDataFile(source, parts.settings);
  const isSecret = Object.values(parts).some((path) => /(^|[^a-z])(hidden|secret|private)([^a-z]|$)/i.test(path));
  return {
    weight: settings?.get("weight").number() ?? 1,
    hidden: isSecret || (settings?.get("visibility").text() ?? "visible") !== "visible",
    hint: settings?.get("msg").text(),
  };
}

function contentsOf(
  source: ImportSource,
  { parts }: Case,
  hint?: string,
): [keyof typeof ENDINGS, string | Uint8Array][] {
  const text = (part: Part): string =>
    parts[part] === undefined ? "" : source.text(parts[part]).replace(/^#!.*/, "").trim();
  const before = text("before") && `(\n${text("before")}\n) >/dev/null 2>&1\n`;
  return (Object.keys(ENDINGS) as (keyof typeof ENDINGS)[]).flatMap((part): [typeof part, string | Uint8Array][] => {
    const path = parts[part];
    if (path === undefined) return part === "hint" && hint ? [[part, `${hint}\n`]] : [];
    if (part === "exit" && !/^\d+$/.test(text(part)))
      throw source.problem(path, 1, "this is no exit status. Write a number.");
    if (part === "stdin" && isNamedFile(source, parts)) return [];
    return [[part, part === "command" ? `${before}${text(part)}\n` : source.bytes(path)]];
  });
}

/** Beside a command in `1.run`, `1.in` is a file that the command may name, and not its input. */
export function isNamedFile(source: ImportSource, { stdin, command }: Case["parts"]): boolean {
  if (stdin === undefined || command === undefined) return false;
  return command.endsWith(".run") || source.text(command).includes(stdin);
}
