import type { ClassFile, LoadableClass } from "../bytecode/class-file.ts";
import { fromPool, structureOf } from "../bytecode/class-structure.ts";
import { ConstantPool } from "../bytecode/constant-pool.ts";

const MOST_SIGNATURES = 64;
/** Scripts can make up any number of probes. */
const MOST_TEXTS = 500;
/** These depend on more than a signature holds: hash tables (see HashOrder.java) and types like `A & B`. */
const LOOKS_DEEPER = /Hash|Collectors|[^&]&[^&]|\\u/;

/** What one source became. */
export interface Made {
  /** As javac made them, for later rounds to compile against. */
  readonly files: readonly ClassFile[];
  readonly loadables: readonly LoadableClass[];
}

/**
 * Probes and staff files that compiled, by the signature of what they were compiled against. They hold nothing else of
 * a student's.
 */
export class StaffCache {
  /** The most recently used is last. */
  private readonly bySignature = new Map<string, Map<string, readonly Made[]>>();

  get(signature: string, text: string): readonly Made[] | undefined {
    return this.textsFor(signature).get(text);
  }

  /** `text` is that of all the sources that were compiled together, against the `known` classes. */
  set(signature: string, text: string, made: readonly Made[], known: readonly ClassFile[]): void {
    const texts = this.textsFor(signature);
    // A class inherits members that it never names. A signature holds all of those only for an interface.
    const extendsKnown = made.some(({ files }) =>
      files.map(superclassOf).some((parent) => known.some(({ name }) => name === parent)),
    );
    if (texts.size < MOST_TEXTS && !extendsKnown && !LOOKS_DEEPER.test(text)) texts.set(text, made);
  }

  private textsFor(signature: string): Map<string, readonly Made[]> {
    const texts = this.bySignature.get(signature) ?? new Map();
    this.bySignature.delete(signature);
    this.bySignature.set(signature, texts);
    const [oldest = ""] = this.bySignature.keys();
    if (this.bySignature.size > MOST_SIGNATURES) this.bySignature.delete(oldest);
    return texts;
  }
}

function superclassOf({ bytes }: ClassFile): string {
  return fromPool(structureOf(new ConstantPool(bytes)).parents[0] ?? "").replaceAll("/", ".");
}
