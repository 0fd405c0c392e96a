import { appendFileSync, readFileSync } from "node:fs";
import { isFile } from "../../graders/files/disk.ts";
import type { Apart, Baseline } from "./plain.ts";

export type Outcome =
  | { readonly kind: "agrees" }
  | { readonly kind: "apart"; readonly why: Apart }
  /** `saved` has full marks, but only by a second opinion. `unsettled` is left to a person. */
  | { readonly kind: "costs points" | "saved" | "unsettled"; readonly why: string };

/** All that is known of one program so far. */
export interface Compared {
  readonly name: string;
  /** Of its files and the tools' versions. */
  readonly hash: string;
  readonly baseline?: Baseline;
  readonly outcome?: Outcome;
}

/** One line of JSON for each step, so that a comparison that was stopped goes on where it was. The last line wins. */
export class Log {
  private readonly path: string;
  private readonly known = new Map<string, Compared>();

  constructor(path: string) {
    this.path = path;
    for (const line of isFile(path) ? readFileSync(path, "utf8").split("\n") : []) {
      try {
        const record = JSON.parse(line) as Compared;
        this.known.set(record.hash, record);
      } catch {
        // A line that was cut short is a step that was not finished.
      }
    }
  }

  get(hash: string): Compared | undefined {
    return this.known.get(hash);
  }

  add(record: Compared): void {
    this.known.set(record.hash, record);
    appendFileSync(this.path, `\n${JSON.stringify(record)}`);
  }
}
