import { posix } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { namedGroupsIn } from "../../compare/pattern.ts";
import type { Finding } from "../../model/result.ts";
import { bounded } from "../verdict.ts";

/** `a.x:3:1: text`, perhaps after a level such as `[WARN]`; `a.x(3,1): text`; and `a.x: line 3, col 1, text`. */
const USUAL_FORMS = [
  String.raw`^(?:\[\w+\] +)?(?P<file>\S.*?):(?P<line>\d+)(?P<column>[:.]\d+(?:-[\d:]+)?)?:?\s+(?P<message>\S.*)$`,
  String.raw`^(?P<file>\S.*?)\((?P<line>\d+)(?P<column>,\d+)?\):\s+(?P<message>\S.*)$`,
  String.raw`^(?P<file>\S.*?): line (?P<line>\d+), (?P<column>col \d+, )?(?P<message>\S.*)$`,
];
const LONGEST_MESSAGE = 300;

/** The findings in a linter's output that are about one of these files, in the order of the files and their lines. */
export function findingsIn(log: string, files: readonly string[], pattern?: string): Finding[] {
  const forms = pattern === undefined ? USUAL_FORMS : [pattern];
  // A finding in a file that two others include is printed twice.
  const lines = new Set(stripVTControlCharacters(log).split(/\r?\n/));
  const findings = [...lines].flatMap((text): Finding[] => {
    for (const form of forms) {
      const { file: written = "", line, message = "" } = namedGroupsIn(text, form) ?? {};
      const file = fileAmong(files, written);
      // A note goes on with the finding above it.
      if (file !== undefined && !message.startsWith("note: "))
        return [{ file, line: Math.max(Number(line) || 1, 1), message: bounded(message.trim(), LONGEST_MESSAGE) }];
    }
    return [];
  });
  return findings.sort((a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line);
}

/** A linter that cannot parse a file reports little else, and may merely be older than the language. */
export function isSyntaxError({ message }: Finding): boolean {
  return /\b(syntax.?error|pars(e|ing) error|internal(Ast)?Error|unknownMacro|E90[12]|E999|Lint\/Syntax)\b/i.test(
    message.replace(/(["'`]).*?\1/g, ""),
  );
}

/** Its code at the start (`E501`), its name at the end (`[Indentation]`), or else its words less names and numbers. */
export function ruleOf({ message }: Finding): string {
  const named = /^[A-Z]{1,4}\d{2,4}\b/.exec(message) ?? /\[[\w./=-]+\]$|\([a-z][\w/-]+\)$/.exec(message);
  return named?.[0] ?? message.replace(/(["'`]).*?\1|\d+/g, "");
}

function fileAmong(files: readonly string[], written: string): string | undefined {
  const path = posix.normalize(written.replaceAll("\\", "/"));
  // Some linters leave out a file's folder.
  const [only, another] = files.includes(path) ? [path] : files.filter((file) => file.endsWith(`/${path}`));
  return another === undefined ? only : undefined;
}
