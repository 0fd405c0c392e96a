import { hashData } from "../../../files/hash.ts";
import { packageClause } from "./packages.ts";
import { type Piece, splitPieces } from "./pieces.ts";
import { holds, reachable, type Span } from "./tokens.ts";

const IMPORTS =
  "import java.util.*; import java.io.*; import java.nio.file.*; import java.util.function.*;\n" +
  "import static goldstar.Probe.show; import static goldstar.Probe.attempt; import static goldstar.Probe.orNull;\n";

/** Every submission runs the same probes. The bound is for scripts, which can make up any number. */
const MOST_REMEMBERED = 2000;
const remembered = new Map<string, Probe>();

export function probeOf(code: string, setup: string = ""): Probe {
  const key = `${setup}\0${code}`;
  let probe = remembered.get(key);
  if (probe === undefined) {
    probe = new Probe(`GoldstarProbe_${hashData(key).slice(0, 16)}`, splitPieces(code), splitPieces(setup));
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(key, probe);
  }
  return probe;
}

/**
 * A probe or preloaded code, as a class. The set-up's variables become fields and its statements initialisers, in
 * their order, so its helper methods can use them. A helper that nothing mentions is left out.
 */
export class Probe {
  readonly name: string;
  /** Every word in the class. */
  readonly names: ReadonlySet<string>;
  private readonly code: readonly Piece[];
  private readonly setup: readonly Piece[];
  private readonly body: string;
  private readonly spans: (Span & { readonly piece: Piece })[] = [];

  constructor(name: string, code: readonly Piece[], setup: readonly Piece[]) {
    const used = usedBy([...code, ...setup.filter((piece) => !isHelper(piece))], setup);
    this.name = name;
    this.code = code;
    this.setup = setup.filter((piece) => used.has(piece));
    this.names = new Set([...used].flatMap((piece) => [...piece.names]));
    this.body = this.render();
  }

  text(home: string): string {
    return packageClause(home) + this.body;
  }

  /** The same probe without the part of its set-up that holds this error. Undefined if the probe needs that part. */
  without(position: number, home: string, variables: ReadonlySet<string>): Probe | undefined {
    const piece = this.spans.find((span) => holds(span, position - packageClause(home).length))?.piece;
    if (piece === undefined || !this.setup.includes(piece)) return undefined;
    const needed = usedBy(this.code, this.setup);
    if (needed.has(piece)) return undefined;
    if (piece.kind === "statement") {
      // It is taken to act on the variables that it mentions. One that mentions none may act on anything.
      const touched = [...piece.names].filter((name) => variables.has(name));
      if (touched.length === 0 || [...needed].some(({ names }) => touched.some((name) => names.has(name))))
        return undefined;
    }
    return new Probe(
      this.name,
      this.code,
      this.setup.filter((other) => other !== piece),
    );
  }

  importing(imports: string): Probe {
    return new Probe(this.name, [...splitPieces(imports), ...this.code], this.setup);
  }

  variables(): Set<string> {
    return new Set(this.setup.flatMap((piece) => (piece.kind === "variable" ? piece.declares : [])));
  }

  private render(): string {
    const all = [...this.setup, ...this.code];
    let text = IMPORTS;
    const add = (piece: Piece, written: string = piece.text): void => {
      this.spans.push({ piece, start: text.length, end: text.length + written.length + 1 });
      text += `${written}\n`;
    };
    for (const piece of all) if (piece.kind === "import") add(piece);
    text += `final class ${this.name} implements goldstar.Probe.Code {\n${this.name}() throws java.lang.Throwable {}\n`;

    const locals: Piece[] = [];
    for (const piece of all) {
      const isSetup = this.setup.includes(piece);
      if (piece.kind === "import") continue;
      if (piece.kind === "method" || (isSetup && piece.kind === "type")) add(piece, this.helper(piece));
      else if (piece.marks.includes("static")) add(piece);
      // A `var` cannot be a field, so it and all that follows it stay in the method.
      else if (!isSetup || locals.length > 0 || piece.marks.includes("var")) locals.push(piece);
      else add(piece, piece.kind === "variable" ? piece.text : `{ ${piece.text} }`);
    }
    text += "public void goldstar$run(java.lang.String[] goldstar$args) throws java.lang.Throwable {\n";
    for (const piece of locals) add(piece, piece.text.replace(/^(private|protected|public) /, ""));
    return `${text}}\n}\n`;
  }

  /** Static unless it uses a variable of the set-up, so that staff need not think about which it is. */
  private helper(piece: Piece): string {
    const used = usedBy([piece], [...this.setup, ...this.code.filter(({ kind }) => kind === "method")]);
    const needsInstance = [...used].some(({ kind, marks }) => kind === "variable" && !marks.includes("static"));
    if (!piece.marks.includes("static")) return needsInstance ? piece.text : `static ${piece.text}`;
    return needsInstance ? piece.text.replace(/\bstatic\b/, "") : piece.text;
  }
}

function isHelper({ kind }: Piece): boolean {
  return kind === "method" || kind === "type";
}

function usedBy(users: readonly Piece[], declarations: readonly Piece[]): Set<Piece> {
  return reachable(users, ({ names }) =>
    declarations.filter(({ declares }) => declares.some((name) => names.has(name))),
  );
}
