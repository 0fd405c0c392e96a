/** One thing that GCC or Clang said about one place. */
export interface Message {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly text: string;
}

export interface CompileError extends Message {
  readonly notes: readonly Message[];
  /** The places through which a template was reached, the nearest first. */
  readonly reachedFrom: readonly Message[];
  /** All that was printed for it, with its notes. */
  readonly printed: string;
}

const PLACED =
  /^(?:\.\/+)*([^\s:][^:]{0,300}?|[A-Z]:[^:]{1,300}):(\d+):(?:(\d+):)? +(?:(?:fatal )?(error|warning|note): )?(.*)/;
/** GCC says where it is before the messages, and only when that changes. Clang says it in notes. */
const NEW_CONTEXT = /^[^\s:][^:]{0,300}: (In|At) /;
const INSTANTIATION = /required (from|by)|^in instantiation of|requested here/;

export function errorsIn(output: string): CompileError[] {
  const errors: (Message & { notes: Message[]; reachedFrom: Message[]; printed: string })[] = [];
  let current: (typeof errors)[number] | undefined;
  let context: Message[] = [];
  for (const printed of output.split("\n")) {
    const [, file, line, column, kind, text = ""] = PLACED.exec(printed.slice(0, 5000)) ?? [];
    const message = { file: file ?? "", line: Number(line), column: Number(column ?? 1), text };
    if (kind === "error") {
      current = { ...message, notes: [], reachedFrom: [...context], printed: "" };
      errors.push(current);
    } else if (kind === "warning") current = undefined;
    else if (kind === "note") {
      current?.notes.push(message);
      if (INSTANTIATION.test(text)) current?.reachedFrom.push(message);
    } else if (NEW_CONTEXT.test(printed)) context = [];
    else if (file !== undefined && INSTANTIATION.test(text)) context.push(message);
    if (current !== undefined) current.printed += `${printed}\n`;
  }
  return errors;
}

/** In the words of GNU ld, lld and Apple's ld. */
const UNDEFINED = /undefined reference to [`'](.+)'|undefined symbol: (.+)|"_?(.+)", referenced from/;

/** The first name that the linker could not find. */
export function undefinedIn(output: string): string | undefined {
  return errorsIn(output).length > 0 ? undefined : output.match(UNDEFINED)?.slice(1).find(Boolean);
}

/** The places, among the linked objects, of those that define the first name that is defined twice. */
export function duplicatesIn(output: string): number[] {
  const [about = ""] = output.match(/(.*\n)?.*multiple definition of.*|duplicate symbol.*(\n.*){0,4}/) ?? [];
  return [...about.matchAll(/support[\\/](\d+)\.o\b/g)].map((match) => Number(match[1]));
}
