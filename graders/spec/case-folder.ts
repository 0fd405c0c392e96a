import { bytesToText } from "../files/text.ts";
import type { Tree } from "../model/data.ts";
import { asList, type SpecContext } from "./context.ts";
import { cleaned, fixtureFolder } from "./fixtures.ts";
import type { WrittenCaseFolder, WrittenCheck } from "./schema-check.ts";
import type { Path } from "./source.ts";

type Part = Exclude<keyof WrittenCaseFolder, "folder">;

/** One case of a folder: where each of its parts is in the fixtures, and what that file says. */
export interface FolderCase {
  readonly name: string;
  readonly parts: Readonly<Partial<Record<Part, { readonly from: string; readonly text: () => string }>>>;
}

interface NamePattern {
  readonly part: Part;
  readonly before: string;
  readonly after: string;
}

const INPUTS: readonly Part[] = ["stdin", "args", "command", "files"];
const ANSWERS: readonly Part[] = ["stdout", "stderr", "exit"];
const DEFAULTS: Partial<Record<Part, readonly string[]>> = { stdin: ["*.in"], stdout: ["*.out", "*.ans"] };
const WORD = /(?:[^\s"'\\]|\\[\s\S]|'[^']*'|"(?:[^"\\]|\\[\s\S])*")+/g;

/** In the order of their names. An answer that belongs to no case is reported, so no test is lost to a slip. */
export function casesInFolder(context: SpecContext, written: WrittenCaseFolder, path: Path): FolderCase[] {
  const { folder } = written;
  const place = [...path, "folder"];
  const files = fixtureFolder(context, folder, place);
  const patterns = patternsOf(context, written, path);
  const inputs = patterns.filter(({ part }) => INPUTS.includes(part));
  const makers = inputs.length > 0 ? inputs : patterns.filter(({ part }) => ANSWERS.includes(part));
  const all = [...partsByCase(files, patterns, folder)].map(([name, parts]) => ({ name, parts }));
  const cases = all.filter(({ parts }) => makers.some(({ part }) => parts[part] !== undefined));
  const wanted = makers.map(({ before, after }) => (before === "" ? after : `${before}*${after}`)).join(" or ");
  if (files.size > 0 && cases.length === 0) {
    const example = makers.map(({ before, after }) => `${before}<case>${after}`).join(" or ");
    context.report(place, `"${folder}" has no ${wanted} file`, `Name each input ${example}.`);
  }
  for (const { parts } of all.filter((one) => !cases.includes(one))) {
    for (const { from } of ANSWERS.flatMap((part) => parts[part] ?? []))
      context.report(place, `"${from}" has no ${wanted} file`, "Add its input, or remove it.");
  }
  for (const part of Object.keys(written).filter((key): key is Part => key !== "folder")) {
    if (cases.length > 0 && written[part] !== "none" && cases.every(({ parts }) => parts[part] === undefined))
      context.report([...path, part], `no case in "${folder}" has a file for "${part}"`, "Correct the pattern.");
  }
  return cases.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

/** The check, with what the case's files say. What the check itself expects comes first. */
export function withCase(context: SpecContext, check: WrittenCheck, one: FolderCase, place: Path): WrittenCheck {
  const { stdin, stdout, stderr, command, files, title, hint } = one.parts;
  const args = one.parts.args && argumentsIn(context, one.parts.args, place);
  const exit = one.parts.exit?.text().trim();
  if (exit !== undefined && !/^(\d+|nonzero)$/.test(exit))
    context.report(place, `"${one.parts.exit?.from}" holds no exit status`, "Write a number in it, or nonzero.");
  if (command?.text().trim() === "") context.report(place, `"${command.from}" is empty`, "Write a command in it.");
  const common: WrittenCheck = {
    ...check,
    title: title?.text().trim().split("\n")[0] || check.title,
    hint: hint?.text().trim() || check.hint,
    command: command?.text() ?? check.command,
    ...(files && { "staff-files": [...asList(check["staff-files"]), { file: ".", from: files.from }] }),
  };
  if (check.script !== undefined) {
    const script = typeof check.script === "string" ? { file: check.script } : check.script;
    const { params = {} } = script;
    if (params === null || typeof params !== "object" || Array.isArray(params))
      context.report(place, 'the script\'s "params" have no room for a case', "Write them as keys with values.");
    const texts = { stdin: stdin?.text(), stdout: stdout?.text(), stderr: stderr?.text() };
    const status = exit === undefined || exit === "nonzero" ? exit : Number(exit);
    const given = JSON.parse(JSON.stringify({ name: one.name, ...texts, args, exit: status }));
    return { ...common, script: { ...script, params: { ...(params as object), case: given } } };
  }
  const stated = {
    ...(stdout && { stdout: { from: stdout.from } }),
    ...(stderr && { stderr: { from: stderr.from } }),
    ...(exit !== undefined && /^(\d+|nonzero)$/.test(exit) && { exit }),
  };
  const byDefault = check.expect === undefined && { stdout: { golden: true as const } };
  return {
    ...common,
    run: {
      ...check.run,
      ...(stdin && { stdin: { from: stdin.from } }),
      ...(args && { args: [...(check.run?.args ?? []), ...args] }),
    },
    expect: Object.keys(stated).length === 0 ? check.expect : { ...byDefault, ...stated, ...check.expect },
  };
}

function patternsOf(context: SpecContext, written: WrittenCaseFolder, path: Path): NamePattern[] {
  return [...INPUTS, ...ANSWERS, "title" as const, "hint" as const].flatMap((part) =>
    asList(written[part] ?? DEFAULTS[part]).flatMap((pattern) => {
      const [before = "", after, more] = pattern.replace(/\/$/, "").split("*");
      if (after !== undefined && more === undefined) return [{ part, before, after }];
      if (pattern !== "none")
        context.report([...path, part], `"${pattern}" needs exactly one *`, "Put it where the case's name goes.");
      return [];
    }),
  );
}

/** A file that fits several patterns belongs to the longest, so `*.out.txt` may stand beside `*.txt`. */
function partsByCase(files: Tree, patterns: readonly NamePattern[], folder: string): Map<string, FolderCase["parts"]> {
  const lengthOf = ({ part, before, after }: NamePattern): number =>
    // The files of a case may have any names.
    part === "files" && after !== "" ? Number.MAX_SAFE_INTEGER : before.length + after.length;
  const longestFirst = patterns.toSorted((a, b) => lengthOf(b) - lengthOf(a));
  const matches = [...files].flatMap(([file, bytes]) => {
    const pattern = longestFirst.find((one) => nameIn(file, one) !== undefined);
    return pattern ? [{ pattern, name: nameIn(file, pattern) ?? "", bytes }] : [];
  });
  const cases = new Map<string, FolderCase["parts"]>();
  matches.sort((a, b) => patterns.indexOf(a.pattern) - patterns.indexOf(b.pattern));
  for (const { pattern, name, bytes } of matches) {
    const from = `${folder}/${pattern.before}${name}${pattern.after}`;
    cases.set(name, { [pattern.part]: { from, text: () => bytesToText(cleaned(bytes)) }, ...cases.get(name) });
  }
  return cases;
}

/** The pattern for `files` names a folder that the file lies in. */
function nameIn(file: string, { part, before, after }: NamePattern): string | undefined {
  const end = part === "files" ? file.indexOf(`${after}/`, before.length + 1) : file.length - after.length;
  return end > before.length && file.startsWith(before) && file.startsWith(after, end)
    ? file.slice(before.length, end)
    : undefined;
}

/** Split as a shell would split them, with quotes and backslashes. Nothing is expanded. */
function argumentsIn(context: SpecContext, { from, text }: { from: string; text(): string }, place: Path): string[] {
  if (text().replace(WORD, "").trim() !== "")
    context.report(place, `a quote in "${from}" is never closed`, "Close it.");
  return (text().match(WORD) ?? []).map((word) =>
    word.replace(
      /\\([\s\S])|'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"/g,
      (_, escaped?: string, single?: string, double = "") => escaped ?? single ?? double.replace(/\\(["\\$`])/g, "$1"),
    ),
  );
}
