/** One of IPython's additions to Python. A shell command is named `!`, and a request for help `?`. */
export interface Magic {
  readonly name: string;
  readonly argument: string;
  /** The rest of the cell, for a magic that starts with `%%`. */
  readonly body?: string;
}

/** Cell magics whose body is Python that runs among the notebook's names. */
const AROUND_PYTHON = ["time", "capture", "prun"];
const NAME = String.raw`[\p{L}_][\p{L}\p{N}_.]*`;
const ESCAPED = new RegExp(String.raw`^(\s*(?:${NAME}(?:\s*,\s*${NAME})*\s*=\s*)?)(?:%+(\w+)|!(?!=)!?)\s*(.*)$`, "su");
const HELP = new RegExp(String.raw`^(\s*)(?:\?.*|[%*]*${NAME}[\w.*[\]]*\s*\?\??\s*(?:#.*)?)$`, "su");
/** IPython lets the % be left off. */
const INSTALL = /^(\s*)(pip3?|conda)\s+((?:un)?install\b.*|list|freeze|show\b.*)$/s;
/** These take Python, whose brackets may stay open over several lines. */
const MEASURING = /^[^!%]*%(timeit|memit|[lm]?prun)\b/;
const TOKENS = /\\.?|"""|'''|["'#()[\]{}]/g;

/**
 * A cell's source as Python, with each magic replaced by the expression that `replace` gives. Every line keeps its
 * number, so that errors and findings point at what the student sees.
 */
export function withoutMagics(source: string, replace: (magic: Magic) => string = () => "..."): string {
  const lines = withoutMargin(source.split("\n"));
  const first = lines.findIndex((line) => !/^\s*(#|$)/.test(line));
  const [, name, argument = ""] = /^%%(\w+)\s*(.*)/.exec(lines[first] ?? "") ?? [];
  if (name === undefined) return withoutLineMagics(lines, replace).join("\n");
  const body = lines.slice(first + 1);
  const rest = AROUND_PYTHON.includes(name)
    ? ["", ...(body.length > 0 ? [withoutMagics(body.join("\n"), replace)] : [])]
    : [replace({ name, argument, body: body.join("\n") }), ...body.map(() => "")];
  return [...lines.slice(0, first), ...rest].join("\n");
}

/** IPython runs a cell that is indented as a whole, or that was pasted with the interpreter's prompts. */
function withoutMargin(lines: readonly string[]): string[] {
  const first = lines.find((line) => line.trim() !== "") ?? "";
  if (/^\s*>>>( |$)/.test(first)) return lines.map((line) => line.replace(/^\s*(>>>|\.\.\.)( |$)/, ""));
  const margin = /^[ \t]*/.exec(first)?.[0] ?? "";
  return lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line));
}

function withoutLineMagics(lines: readonly string[], replace: (magic: Magic) => string): string[] {
  const done: string[] = [];
  let open: Open = NOTHING_OPEN;
  while (done.length < lines.length) {
    const at = done.length;
    let line = lines[at] ?? "";
    const startsStatement = open.depth === 0 && open.quote === "" && !open.continued;
    // What `%time` measures is an ordinary statement.
    if (startsStatement) line = line.replace(/^(\s*(?:[\w.]+\s*=\s*)?)%time +(?=\S)/, "$1");
    if (!startsStatement || magicIn(line) === undefined) {
      open = afterLine(open, line);
      done.push(line);
      continue;
    }
    let count = 1;
    while (goesOn(line) && at + count < lines.length) line = line.replace(/\\$/, "") + lines[at + count++];
    const found = magicIn(line);
    done.push(found ? found.before + replace(found.magic) : line, ...Array<string>(count - 1).fill(""));
  }
  return done;
}

function goesOn(magic: string): boolean {
  return magic.endsWith("\\") || (MEASURING.test(magic) && afterLine(NOTHING_OPEN, magic).depth > 0);
}

function magicIn(line: string): { before: string; magic: Magic } | undefined {
  const [, indent] = (line.includes("?") && HELP.exec(line)) || [];
  if (indent !== undefined) return { before: indent, magic: { name: "?", argument: "" } };
  const [, before, name = "!", argument = ""] = (/[%!]/.test(line) && ESCAPED.exec(line)) || INSTALL.exec(line) || [];
  return before === undefined ? undefined : { before, magic: { name, argument: argument.trim() } };
}

/** What a line leaves for the next one to finish. A `%` at the start of that one is then no magic. */
interface Open {
  readonly depth: number;
  readonly quote: string;
  readonly continued: boolean;
}

const NOTHING_OPEN: Open = { depth: 0, quote: "", continued: false };

function afterLine({ depth, quote }: Open, line: string): Open {
  let continued = false;
  for (const [token] of line.matchAll(TOKENS)) {
    if (token.startsWith("\\")) continued = token === "\\";
    else if (quote !== "") quote = token.startsWith(quote) ? "" : quote;
    else if (token === "#") break;
    else if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth = Math.max(0, depth - 1);
    else quote = token;
  }
  return { depth, continued, quote: quote.length === 3 || continued ? quote : "" };
}
