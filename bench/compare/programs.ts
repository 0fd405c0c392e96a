import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { asBuffer } from "../../graders/files/text.ts";
import type { Tree } from "../../graders/model/data.ts";
import type { PlainToolchain, Start } from "./toolchains.ts";

export interface Program {
  readonly name: string;
  readonly path: string;
  readonly files: Tree;
  /** Undefined if it has no file to start in. */
  readonly start?: Start;
  /** The inputs to try, in order. */
  readonly inputs: readonly string[];
}

const lines = (words: string): string => `${words.replaceAll(" ", "\n")}\n`;

/** Small numbers suit most exercises. The rest are for programs that want words, rows of numbers, or a menu's exit. */
const INPUTS = [
  lines(`${"3 5 2 8 1 4 7 6 9 2 ".repeat(4)}0 0 0`),
  lines("1 2 3 4 5 6 7 8 9 0 n no q quit exit"),
  lines("Ada 4 yes 2 level 7 y 3 no 1 n 0 q quit exit"),
  `3\n${"4 1 3\n".repeat(12)}`,
  "4 2\n".repeat(12),
];

const OWN_INPUT = "stdin.txt";
const LIKELY_START = /^(main|app|program|run|index|driver)\b/i;

/** Each file or folder in `folder` is one program. Links are never followed, since the programs are strangers'. */
export function programsIn(folder: string, toolchain: PlainToolchain): Program[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !entry.name.startsWith(".") && (entry.isDirectory() || entry.isFile()))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map((entry) => {
      const { name } = entry;
      const path = join(folder, name);
      const files: Tree = new Map(entry.isFile() ? [[name, readFileSync(path)]] : filesIn(path, ""));
      const texts = new Map([...files].map(([file, bytes]) => [file, asBuffer(bytes).toString()]));
      const sources = new Map([...texts].filter(([file]) => toolchain.source.test(file)));
      const own = texts.get(OWN_INPUT);
      const reads = [...texts.values()].some((text) => toolchain.reads.test(text));
      const inputs = own === undefined ? (reads ? INPUTS : [""]) : [own];
      return { name, path, files, start: startOf(sources, toolchain), inputs };
    });
}

function filesIn(root: string, prefix: string): [string, Uint8Array][] {
  return readdirSync(join(root, prefix), { withFileTypes: true }).flatMap((entry): [string, Uint8Array][] => {
    const path = prefix + entry.name;
    if (entry.isDirectory()) return entry.name === ".git" ? [] : filesIn(root, `${path}/`);
    return entry.isFile() ? [[path, readFileSync(join(root, path))]] : [];
  });
}

/** A file with a name such as `main`, or else the one that the fewest others mention. */
function startOf(sources: ReadonlyMap<string, string>, { starts }: PlainToolchain): Start | undefined {
  const rankOf = (file: string): number => {
    const { name } = posix.parse(file);
    const mentions = [...sources].filter(([other, text]) => other !== file && text.includes(name)).length;
    return (LIKELY_START.test(name) ? 0 : 1 + mentions) + file.split("/").length / 100;
  };
  const [first] = [...sources].filter(([, text]) => starts.test(text)).sort(([a], [b]) => rankOf(a) - rankOf(b));
  return (
    first && {
      file: first[0],
      text: first[1],
      sources: [...sources.keys()].sort().map((file) => file.replace(/^(?=[-@])/, "./")),
    }
  );
}
