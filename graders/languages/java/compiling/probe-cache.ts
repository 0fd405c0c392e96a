import type { LoadableClass } from "../bytecode/class-file.ts";

const MOST_SIGNATURES = 64;
/** Scripts can make up any number of probes. */
const MOST_PROBES = 500;
/** These depend on more than a signature holds: hash tables (see HashOrder.java) and types like `A & B`. */
const LOOKS_DEEPER = /Hash|Collectors|[^&]&[^&]|\\u/;

/** Probes that compiled, by the signature of what they were compiled against. They hold nothing else of a student's. */
export class ProbeCache {
  /** The most recently used is last. */
  private readonly bySignature = new Map<string, Map<string, readonly LoadableClass[]>>();

  get(signature: string, text: string): readonly LoadableClass[] | undefined {
    return this.probesFor(signature).get(text);
  }

  set(signature: string, text: string, classes: readonly LoadableClass[]): void {
    const probes = this.probesFor(signature);
    // A class that the probe declares may inherit members that it never names.
    const declaresClass = classes.length > 1;
    if (probes.size < MOST_PROBES && !declaresClass && !LOOKS_DEEPER.test(text)) probes.set(text, classes);
  }

  private probesFor(signature: string): Map<string, readonly LoadableClass[]> {
    const probes = this.bySignature.get(signature) ?? new Map();
    this.bySignature.delete(signature);
    this.bySignature.set(signature, probes);
    const [oldest = ""] = this.bySignature.keys();
    if (this.bySignature.size > MOST_SIGNATURES) this.bySignature.delete(oldest);
    return probes;
  }
}
