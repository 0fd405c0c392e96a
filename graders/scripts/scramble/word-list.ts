// Puts the grader's long words into the student's word files, under their names and in their layout.

/** The words that a game is played with. */
export interface WordList {
  /** Laid over the student's. */
  readonly files: Readonly<Record<string, string>>;
  readonly words: readonly string[];
  /** How many words each of the student's own files holds. A game may have that number built in. */
  readonly ownCounts: readonly number[];
}

type Files = Readonly<Record<string, string>>;

/** Long enough that a fair shuffle all but never leaves one as it was, and in no sorted order. */
const WORDS = [
  ...["marigolds", "blacksmith", "trampoline", "flamingos", "workbench", "dumplings", "lumberjack", "porcupine"],
  ...["harmonica", "clipboard", "nightmares", "wolverine", "buckwheat", "goldfinch", "spaceflight", "jellybean"],
];
const FEWEST = 8;
const MOST = 150;
const HEADER = /^\s*(\d+\s*|#.*)?$/;
const WORD = /\p{L}[\p{L}'-]*/gu;
const ROW = /^[\p{L}'\s,;|-]+$/u;

/** It holds no words if the student has no file in a layout that is understood. */
export function staffList(files: Files): WordList {
  const code = codeOf(files);
  const list = { files: respelt(files), words: [] as string[], ownCounts: [] as number[] };
  for (const [name, text] of dataFiles(files)) {
    // Ruby on Windows reads CRLF as LF, so only a game that spells it out expects to see it.
    const lineEnd = text.includes("\r\n") && code.includes("\\r\\n") ? "\r\n" : "\n";
    const made = imitate(text, list.words.length, lineEnd);
    if (made === undefined) continue;
    for (const spelling of spellingsOf(name, code)) list.files[spelling] = made.text;
    list.words.push(...made.words);
    list.ownCounts.push(made.ownCount);
  }
  return list;
}

/** For a game that cannot use the grader's words: whatever may be a word in its files, or in a list in its code. */
export function ownList(files: Files): WordList {
  const literals = codeOf(files).match(/%[wW][[({][^\])}]*|\[\s*(["'][^"'\n]*["']\s*,\s*){2,}[^\]]*/g) ?? [];
  const text = [...dataFiles(files).map(([, content]) => content), ...literals].join("\n");
  const words = [...new Set(text.match(/\p{L}{3,}/gu))];
  return { files: respelt(files), words, ownCounts: [] };
}

export function absolutePathIn(files: Files): string | undefined {
  return /(?<!\+\s*)["']((?:\/|~\/|[A-Za-z]:[\\/])[^"'\n]*\.txt)["']/.exec(codeOf(files))?.[1];
}

function imitate(text: string, offset: number, lineEnd: string) {
  const lines = text.replace(/^\uFEFF/, "").split(/\r?\n/);
  const start = lines.findIndex((line) => !HEADER.test(line));
  const rows = lines.slice(start).filter((line) => line.trim() !== "");
  if (start < 0 || !rows.every((row) => ROW.test(row))) return undefined;
  const widths = rows.map((row) => row.match(WORD)?.length ?? 0);
  // A few phrases such as "ice cream" do not make it a file of several words a line.
  const single = widths.filter((width) => width === 1).length * 2 > rows.length;
  const own = single ? rows : (rows.join("\n").match(WORD) ?? []);
  if (own.length === 0) return undefined;

  const wanted = own.length > MOST ? FEWEST : Math.max(own.length, FEWEST);
  const width = single ? 1 : rows.length === 1 ? wanted : Math.max(...widths);
  const count = own.length === wanted ? wanted : Math.ceil(wanted / width) * width;
  const words = Array.from({ length: count }, (_, index) => caseLike(own, wordAt(offset + index)));
  const separator = /\p{L}([ \t,;|]+)\p{L}/u.exec(rows.join("\n"))?.[1] ?? " ";
  const body = [];
  for (let at = 0; at < count; at += width) body.push(words.slice(at, at + width).join(separator));
  const counts = new Map([
    [rows.length, body.length],
    [own.length, count],
  ]);
  const header = lines.slice(0, start).map((line) => String(counts.get(Number(line)) ?? line));
  return {
    text: [...header, ...body].join(lineEnd) + (text.endsWith("\n") ? lineEnd : ""),
    words,
    ownCount: own.length,
  };
}

function wordAt(index: number): string {
  const lap = Math.floor(index / WORDS.length);
  return (
    WORDS[index % WORDS.length] + (lap === 0 ? "" : "q".repeat(1 + lap / 26) + String.fromCharCode(97 + (lap % 26)))
  );
}

function caseLike(own: readonly string[], word: string): string {
  if (own.every((one) => one === one.toUpperCase())) return word.toUpperCase();
  return own.every((one) => /^\p{Lu}/u.test(one)) ? word.charAt(0).toUpperCase() + word.slice(1) : word;
}

/** Copies of the student's files, under the other spellings by which their code asks for them. */
function respelt(files: Files): Record<string, string> {
  const code = codeOf(files);
  const copies = Object.entries(files).flatMap(([name, text]) =>
    spellingsOf(name, code).map((spelling) => [spelling, text] as const),
  );
  return Object.fromEntries(copies.filter(([spelling]) => !Object.hasOwn(files, spelling)));
}

/** On Windows and macOS, "Words.txt" opens words.txt, and `require_relative "Words"` loads words.rb. */
function spellingsOf(name: string, code: string): string[] {
  const quoted = [...code.matchAll(/["'](?:\.\/)?([^"'\n]+)["']/g)].flatMap(([, one = ""]) => [one, `${one}.rb`]);
  return [name, ...quoted.filter((one) => one.toLowerCase() === name.toLowerCase())];
}

function dataFiles(files: Files): [string, string][] {
  return Object.entries(files).filter(([name]) => !name.endsWith(".rb"));
}

function codeOf(files: Files): string {
  const sources = Object.entries(files).filter(([name]) => name.endsWith(".rb"));
  return sources.map(([, text]) => text.replace(/^\s*#.*/gm, "")).join("\n");
}
