import { posix } from "node:path";
import { asBuffer } from "../../files/text.ts";
import type { Tree } from "../../model/data.ts";
import type { Task } from "../language.ts";
import { definitionsOnly, NO_WORDS, programWords } from "./source/definitions.ts";
import { exposing } from "./source/expose.ts";
import { importsIn } from "./source/imports.ts";
import { edited, type Parsed, parseSource } from "./source/tree.ts";

export const SOURCE = /\.[cm]?js$/;

export interface WorkFolder {
  readonly files: Tree;
  /** A statement was left out. */
  readonly altered: boolean;
}

const parsedBefore = new WeakMap<Uint8Array, Map<string, Parsed | undefined>>();

export function parsedFile(name: string, bytes: Uint8Array): Parsed | undefined {
  const byName = parsedBefore.get(bytes) ?? new Map<string, Parsed | undefined>();
  if (!byName.has(name)) byName.set(name, parseSource(name, asBuffer(bytes).toString()));
  parsedBefore.set(bytes, byName);
  return byName.get(name);
}

/** The files as Node gets them. `reached` are those whose top-level names the spec's own code may use. */
export function workFolder(task: Task, reached: readonly string[], plain: boolean): WorkFolder {
  const sources = [...task.files].flatMap(([name, bytes]) => {
    const parsed = SOURCE.test(name) ? parsedFile(name, bytes) : undefined;
    return parsed === undefined ? [] : [{ name, parsed, imports: importsIn(parsed.program, name, task.files) }];
  });
  const tests = task.entry.kind === "suite" ? task.entry.files : [];
  const isTested = task.entry.kind === "suite" || task.entry.kind === "probe";
  const isOwn = ({ name }: { name: string }): boolean => !task.staffFiles.has(name) && !tests.includes(name);
  const imported = sources.filter((one) => !isOwn(one)).flatMap(({ imports }) => imports.map(({ file }) => file));
  const strips = isTested && task.definitionsOnly;
  const words = strips && !plain ? programWords(sources.filter(isOwn).map(({ parsed }) => parsed)) : NO_WORDS;

  const files = new Map(task.files);
  let altered = false;
  for (const source of sources) {
    const { name, parsed, imports } = source;
    const stripped = strips && isOwn(source) ? definitionsOnly(parsed, words) : undefined;
    const isExposed = isTested && (reached.includes(name) || imported.includes(name));
    const edits = [
      ...(stripped?.edits ?? []),
      ...(isExposed ? exposing(name, parsed) : []),
      ...imports.flatMap(({ edit }) => edit ?? []),
    ];
    altered ||= stripped?.altered === true;
    if (edits.length > 0) files.set(name, Buffer.from(edited(parsed.text, edits)));
  }
  // Where it can be true, the plain route keeps the claim that every file is a module, which makes scripts strict.
  const keepsModule = plain && !isTested && !sources.some(({ parsed }) => COMMON_JS.test(parsed.text));
  for (const [name, bytes] of task.files)
    if (posix.basename(name) === "package.json") files.set(name, withoutType(bytes, keepsModule));
  return { files, altered };
}

const COMMON_JS = /\b(require|exports|__dirname|__filename)\b/;

/** With no `type`, Node goes by each file's syntax. It starts nothing beside a package.json that it cannot read. */
function withoutType(bytes: Uint8Array, keepsModule: boolean): Uint8Array {
  try {
    const { type, ...rest } = JSON.parse(new TextDecoder().decode(bytes)) as Record<string, unknown>;
    return type === undefined || (keepsModule && type === "module") ? bytes : Buffer.from(JSON.stringify(rest));
  } catch {
    return Buffer.from("{}");
  }
}
