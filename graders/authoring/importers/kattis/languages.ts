import type { Tree } from "../../../model/data.ts";
import { extensionOf } from "../../../submissions/paths.ts";
import { contentOf } from "../../../submissions/repair.ts";

/** One of the format's languages, and the keys that build and start it in a spec. */
export interface KattisLanguage {
  /** The format's name for it. */
  readonly code: string;
  readonly endings: readonly string[];
  readonly keys: { readonly language: string } & Readonly<Record<string, string>>;
}

const MAIN = '"./$GOLDSTAR_MAIN"';
const BUILT = "./program";

/** Those that Goldstar runs by itself, in the order in which they are preferred for the reference. */
export const BUILT_IN: readonly KattisLanguage[] = [
  { code: "cpp", endings: ["cc", "cpp", "cxx"], keys: { language: "cpp", version: "gnu++20", flags: "-O2" } },
  { code: "c", endings: ["c"], keys: { language: "c", flags: "-O2" } },
  { code: "java", endings: ["java"], keys: { language: "java" } },
  { code: "python3", endings: ["py"], keys: { language: "python" } },
  { code: "javascript", endings: ["js"], keys: { language: "javascript" } },
  { code: "ruby", endings: ["rb"], keys: { language: "ruby" } },
];

const byCommands = (code: string, endings: string, keys: Record<string, string>): KattisLanguage => ({
  code,
  endings: endings.split(" "),
  keys: { language: code, ...keys },
});

export const LANGUAGES: readonly KattisLanguage[] = [
  ...BUILT_IN,
  byCommands("csharp", "cs", {
    build: "mcs -out:program.exe -optimize+ -r:System.Numerics ./*.cs",
    command: "mono program.exe",
  }),
  byCommands("go", "go", { build: "go build -o program ./*.go", command: BUILT }),
  byCommands("haskell", "hs", { build: `ghc -O2 -o program ${MAIN}`, command: BUILT }),
  byCommands("kotlin", "kt", {
    build: "kotlinc ./*.kt -include-runtime -d program.jar",
    command: "java -jar program.jar",
  }),
  byCommands("lisp", "lisp cl", { command: `sbcl --script ${MAIN}` }),
  byCommands("ocaml", "ml", { build: "ocamlopt -o program unix.cmxa str.cmxa ./*.ml", command: BUILT }),
  byCommands("php", "php", { command: `php -d display_errors=stderr -d memory_limit=-1 ${MAIN}` }),
  byCommands("prolog", "pl", {
    build: "swipl -O -q -g main -t halt -o program -c ./*.pl",
    command: "swipl -x program",
  }),
  byCommands("python2", "py", { "first-line": "^#!.*python2\\b", command: `python2 ${MAIN}` }),
  byCommands("rust", "rs", {
    build: `rustc -O --edition 2021 --crate-name program -o program ${MAIN}`,
    command: BUILT,
  }),
  byCommands("scala", "scala", { build: "scalac -d program.jar ./*.scala", command: "scala program.jar" }),
  { code: "typescript", endings: ["ts"], keys: { language: "typescript" } },
];

/** The language that most of these files are in. */
export function languageOfFiles(files: Tree): KattisLanguage | undefined {
  const countIn = ({ endings, keys: { "first-line": firstLine } }: KattisLanguage): number => {
    const own = [...files].filter(([name]) => endings.includes(extensionOf(name).slice(1)));
    if (firstLine === undefined) return own.length;
    return own.some(([, bytes]) => new RegExp(firstLine).test(contentOf(bytes))) ? own.length + 1 : 0;
  };
  return LANGUAGES.filter(countIn).sort((a, b) => countIn(b) - countIn(a))[0];
}

export function globOf({ endings }: KattisLanguage): string {
  return endings.length === 1 ? `*.${endings[0]}` : `*.{${endings.join(",")}}`;
}
