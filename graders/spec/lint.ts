import { posix } from "node:path";
import { patternProblem } from "../compare/pattern.ts";
import { languagesOf } from "../languages/table.ts";
import type { ActionOf, Command } from "../model/check.ts";
import { asList, type SpecContext } from "./context.ts";
import type { WrittenCheck } from "./schema-check.ts";
import type { Path } from "./source.ts";

type WrittenLint = Exclude<WrittenCheck["lint"], string | undefined>;

/** A linter that the language knows gets the arguments that make its findings readable. */
export function readLint(context: SpecContext, written: WrittenLint, given: Command, path: Path): ActionOf<"lint"> {
  const words = "shell" in given ? given.shell.split(/\s+/) : given;
  const [program = "", ...args] = words;
  const name = posix.basename(args[0] === "-m" ? (args[1] ?? program) : program);
  const known = languagesOf(context.spec).find(({ linters = {} }) => Object.hasOwn(linters, name))?.linters?.[name];
  const { args: required = [], defaults = [], ...facts } = known ?? {};
  const isAlone = args.length === 0;
  const command =
    "shell" in given
      ? { shell: given.shell.replace(name, () => [name, ...required.map((arg) => `"${arg}"`)].join(" ")) }
      : [...words, ...required, ...(isAlone ? defaults : [])];
  const { pattern, price, cap } = written;
  if (pattern !== undefined) reportPattern(context, pattern, [...path, "pattern"]);
  if (price !== undefined && cap !== undefined && cap < price)
    context.report([...path, "cap"], `the cap of ${cap} is below the price of one finding`, "Raise it.");
  return {
    kind: "lint",
    name,
    command,
    ...facts,
    files: asList(written.files ?? context.spec.files),
    helpers: written.files === undefined,
    allowSuppression: written["allow-suppression"] ?? false,
    pattern,
    price,
    cap,
    perRule: written["per-rule"],
  };
}

function reportPattern({ report }: SpecContext, pattern: string, path: Path): void {
  const problem = patternProblem(pattern);
  const lacking = ["file", "line", "message"].filter((group) => !pattern.includes(`<${group}>`));
  if (problem !== undefined) report(path, `this is not a valid pattern: ${problem}`, "Use RE2 syntax.");
  else if (lacking.length > 0) report(path, `the pattern has no group "${lacking[0]}"`, `Add (?P<${lacking[0]}>...).`);
}
