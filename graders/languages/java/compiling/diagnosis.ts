import type { Fault } from "../../../model/observation.ts";
import { shorten } from "../../building.ts";
import { nearMissAdvice } from "../../missing.ts";
import type { Source } from "../source/sources.ts";
import { lineAt, type Token } from "../source/tokens.ts";
import { braceAdvice } from "./brace-advice.ts";

/** `source` is a place in the list of compiled sources, or -1. `position` counts UTF-16 units into its text. */
export interface Diagnostic {
  readonly error: boolean;
  readonly source: number;
  readonly position: number;
  readonly message: string;
}

const LONGEST_LINE = 300;
const PASTED: readonly (readonly [RegExp, string])[] = [
  [
    /illegal character: '\\u201[89cd]'/,
    "Curly quotes come from a word processor or a PDF. Type them again in your editor.",
  ],
  [
    /illegal character: '\\u00a0'/,
    "This is a no-break space, which comes from pasted text. Type the spaces of this line again.",
  ],
];

/** An error in a student's file, as javac prints it. `text` is what was compiled, whose lines are the source's. */
export function compileFault(error: Diagnostic, source: Source, text: string, method?: string): Fault {
  const subject = method === undefined ? source.path : `\`${method}\` in ${source.path}`;
  const line = lineOf(error, text);
  const pasted = PASTED.find(([character]) => character.test(error.message))?.[1];
  // A comment or a string that is left open hides braces that are there.
  const advice = pasted ?? (error.message.startsWith("unclosed") ? undefined : braceAdvice(source, line));
  return {
    cause: "does-not-compile",
    reason: `${subject} does not compile.`,
    detail: shorten(printed(error, source, text)),
    location: { file: source.path, line },
    ...(advice && { advice }),
  };
}

export function printed(diagnostic: Diagnostic, source: Source, text: string): string {
  const [first, ...more] = plain(diagnostic.message).split("\n");
  const line = lineOf(diagnostic, text);
  const written = source.text.split("\n")[line - 1] ?? "";
  const before = text.slice(text.lastIndexOf("\n", diagnostic.position - 1) + 1, diagnostic.position);
  const isShown = diagnostic.position >= 0 && written.length <= LONGEST_LINE;
  const caret = written.startsWith(before) ? [`${before.replace(/[^\t]/g, " ")}^`] : [];
  const head = `${source.path}:${line}: ${diagnostic.error ? "error" : "warning"}: ${first}`;
  return [head, ...(isShown ? [written, ...caret] : []), ...more].join("\n");
}

/** The class that an error says is not there. */
export function unresolvedType({ message }: Diagnostic): string | undefined {
  const qualifier = message.match(/^package (\p{Lu}[^\s.]*)\S* does not exist/u);
  return (qualifier ?? message.match(/^\s*symbol:\s+(?:class|variable) (\S+)/m))?.[1];
}

/** Staff code that does not compile against the student's. It names the signature, and never quotes the staff's code. */
export function mismatchFault(error: Diagnostic, sources: readonly Source[]): Fault {
  const message = plain(error.message);
  const part = (label: string): string => message.match(new RegExp(`^\\s*${label}:\\s+(.*)`, "m"))?.[1] ?? "";
  const missing = (reason: string, advice?: string): Fault => ({ cause: "missing", reason, ...(advice && { advice }) });

  if (message.startsWith("cannot find symbol")) {
    const [, kind, name = "", parameters] = part("symbol").match(/^(\w+) (?:<.*>)?([^(]+)(\(.*\))?/) ?? [];
    const owner = part("location").match(/(?:of type|class|interface) ([^\s<]+)/)?.[1] ?? "";
    const source = sources.find(({ outline }) => outline.types.some((type) => type.name === owner));
    if (source === undefined || kind === "class") {
      const types = sources.flatMap(({ outline }) => outline.types.map((type) => type.name));
      if (/^\p{Lu}/u.test(name) && kind !== "method") return missingClass(name, types);
    } else {
      const words = kind === "method" ? source.outline.bodies.map((body) => body.name) : [...source.outline.names];
      const member = kind === "method" ? `method \`${name}${spaced(parameters ?? "()")}\`` : `field \`${name}\``;
      return missing(`${owner} has no ${member}.`, nearMissAdvice(name, words));
    }
  }

  const one = message.match(/^(method|constructor) (\S+) in \w+ ([^\s<]+).* cannot be applied/);
  const several = message.match(/^no suitable (method|constructor) found for ([^(]+)\((.*)\)/);
  const [, kind, name = "", third] = one ?? several ?? [];
  if (kind !== undefined) {
    const candidates = [
      ...message.matchAll(/^\s+(?:method|constructor) ([^\s.(]+)\.[^(]*\((.*)\) is not applicable/gm),
    ];
    const signature = (types: string = ""): string => `\`${name}(${spaced(types.replace("no arguments", ""))})\``;
    const found = one ? [signature(part("required"))] : candidates.map(([, , types]) => signature(types));
    const expected = signature(one ? part("found") : third);
    const owner = (one ? third : candidates[0]?.[1]) ?? name;
    const reason = `${owner} has no such ${kind}: found ${found.join(" and ") || "others"}, expected ${expected}.`;
    const isVoid = kind === "constructor" && sources.some(({ outline }) => hasVoidMethod(outline.tokens, name));
    return missing(
      reason,
      isVoid ? `\`void ${name}(...)\` is a method. Remove \`void\` to make it a constructor.` : undefined,
    );
  }

  const hidden = message.match(/^(.+) (?:has (private|protected) access|is not public) in ([^\s;]+)/);
  if (hidden) {
    const [, member = "", access, owner] = hidden;
    return missing(`\`${spaced(member)}\` is ${access ?? "not public"} in ${owner}, so the check cannot use it.`);
  }
  const needsObject = message.match(/^non-static \w+ (.+) cannot be referenced from a static context/)?.[1];
  if (needsObject) return missing(`\`${spaced(needsObject)}\` is not static, and the check expects it to be.`);
  const absentPackage = message.match(/^package (\S+) does not exist/)?.[1];
  if (absentPackage) return missing(`There is no package ${absentPackage}.`, "Check the package line of each file.");
  const reason = "A class or method is not declared as the check expects, so the check does not compile against it.";
  return {
    ...missing(reason, "Compare your types, return types and parents with the handout's."),
    detail: shorten(message),
  };
}

export function missingClass(name: string, declared: readonly string[]): Fault {
  const advice = nearMissAdvice(name, declared);
  return { cause: "missing", reason: `The class ${name} is missing.`, ...(advice && { advice }) };
}

function hasVoidMethod(tokens: readonly Token[], name: string): boolean {
  return tokens.some(({ text }, at) => text === "void" && tokens[at + 1]?.text === name);
}

function lineOf({ position }: Diagnostic, text: string): number {
  return lineAt(text, Math.min(position, text.trimEnd().length));
}

/** The compiler's API gives qualified names where its command line gives simple ones. */
function plain(message: string): string {
  return message
    .replace(/(?<![\w.]|package )(?:[a-z]\w*\.)+(?=[A-Z])/g, "")
    .replace(/(GoldstarProbe_\w+)(\.?)/g, (_, __, dot) => (dot ? "" : "the check"));
}

function spaced(types: string): string {
  return types.replaceAll(",", ", ").replaceAll("<nulltype>", "null").replaceAll("<null>", "null");
}
