// Edits one class inside a student's Java files, wherever it is declared. Its package and its neighbours stay.

export type Files = Readonly<Record<string, string>>;

const COMMENTS_AND_LITERALS = /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])+'/g;

const SPY_FILE = "PuzzleSpy.java.txt";
/** It does nothing, since the spy gives the answers. */
const EMPTY_PUZZLE = `class Puzzle {
  public Puzzle(String solution) {}
  public String compareGuess(String guess) { return null; }
  public boolean isSolved() { return false; }
}`;
const ONE_WORD_LIST = `class WordList { public static String getWord() { return "PLANK"; } }`;

/** For a game whose own Puzzle cannot run. */
export function withEmptyPuzzle(files: Files): Files {
  return declares(files, "Puzzle")
    ? editClass(files, "Puzzle", () => EMPTY_PUZZLE)
    : added(files, "Puzzle", EMPTY_PUZZLE);
}

/** For a game that uses the supplied WordList, and was handed in without it. */
export function withWordList(files: Files): Files {
  return declares(files, "WordList") ? files : added(files, "WordList", ONE_WORD_LIST);
}

/** A player sees both streams, but a conversation reads only standard output. */
export function withOneStream(files: Files): Files {
  const moved = sources(files).map(([name, text]) => [name, text.replace(/\bSystem\.err\b/g, "System.out")]);
  return { ...files, ...Object.fromEntries(moved) };
}

/** `files` with the class's `compareGuess` and `isSolved` answered by PuzzleSpy. Line numbers do not move. */
export function withSpy(files: Files): Files {
  const spied = editClass(files, "Puzzle", (source) => {
    let text = insert(source, /\{/, () => " private final PuzzleSpy puzzleSpy = new PuzzleSpy();");
    text = insert(
      text,
      /\bPuzzle\s*\(\s*(?:final\s+)?String\s+(\w+)\s*\)[^{;]*\{(\s*(this|super)\s*\([^;]*;)?/,
      ([, solution]) => ` puzzleSpy.created(${solution});`,
    );
    text = insert(
      text,
      /\bString\s+compareGuess\s*\(\s*(?:final\s+)?String\s+(\w+)\s*\)([^{;]*)\{/,
      ([, guess, thrown]) =>
        ` return puzzleSpy.compare(this, ${guess}, () -> ownCompareGuess(${guess})); }` +
        ` private String ownCompareGuess(String ${guess}) ${thrown?.trim()} {`,
    );
    return insert(
      text,
      /\b[bB]oolean\s+isSolved\s*\(\s*\)\s*\{/,
      () => " return puzzleSpy.isSolved(); } private boolean ownIsSolved() {",
    );
  });
  const home = findClass(spied, "Puzzle")?.file;
  if (files[SPY_FILE] === undefined) throw new Error(`The check needs ${SPY_FILE} among its staff-files.`);
  return home === undefined ? files : { ...spied, [home]: `${spied[home]}\n${files[SPY_FILE]}` };
}

function declares(files: Files, name: string): boolean {
  return new RegExp(`\\b(class|enum|interface|record)\\s+${name}\\b`).test(
    sources(files)
      .map(([, text]) => codeOnly(text))
      .join("\n"),
  );
}

/** What a run must lay over the student's files. */
export function changes(before: Files, after: Files): Files {
  return Object.fromEntries(Object.entries(after).filter(([name, text]) => before[name] !== text));
}

/** The class joins the game's package. */
function added(files: Files, name: string, text: string): Files {
  const home = /^\s*package\s[^;]+;/m.exec(codeOnly(files["Quint.java"] ?? ""))?.[0] ?? "";
  return { ...files, [`${name}.java`]: home + text };
}

function editClass(files: Files, name: string, edit: (source: string) => string): Files {
  const found = findClass(files, name);
  if (found === undefined) return files;
  const { file, text, start, end } = found;
  return { ...files, [file]: text.slice(0, start) + edit(text.slice(start, end)) + text.slice(end) };
}

/** From the word `class` to the closing brace, or to the end of a file whose braces do not match. */
function findClass(files: Files, name: string) {
  const own = `${name}.java`;
  const candidates = sources(files).sort(([a], [b]) => Number(b === own) - Number(a === own));
  for (const [file, text] of candidates) {
    const code = codeOnly(text);
    const start = code.search(new RegExp(`\\bclass\\s+${name}\\b`));
    if (start < 0) continue;
    const balanced = code.split("{").length === code.split("}").length;
    return { file, text, start, end: balanced ? closingBrace(code, start) : text.length };
  }
  return undefined;
}

function closingBrace(code: string, start: number): number {
  let depth = 0;
  for (const { 0: brace, index } of code.slice(start).matchAll(/[{}]/g)) {
    depth += brace === "{" ? 1 : -1;
    if (depth === 0) return start + index + 1;
  }
  return code.length;
}

/** Adds text after the first match in the code, if there is one. */
function insert(text: string, after: RegExp, addition: (match: RegExpExecArray) => string): string {
  const match = after.exec(codeOnly(text));
  if (match === null) return text;
  const at = match.index + match[0].length;
  return text.slice(0, at) + addition(match) + text.slice(at);
}

/** Comments and literals become blanks of the same length. */
function codeOnly(text: string): string {
  return text.replace(COMMENTS_AND_LITERALS, (match) => " ".repeat(match.length));
}

function sources(files: Files): [string, string][] {
  return Object.entries(files).filter(([name]) => name.endsWith(".java"));
}
