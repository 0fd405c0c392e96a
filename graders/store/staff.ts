import { readFileSync } from "node:fs";
import { isFile } from "../files/disk.ts";
import { decodeSaved } from "../files/encoding.ts";
import type { Allowance } from "../gradebook/late.ts";
import type { Mark } from "../gradebook/marks.ts";
import { UsageError } from "../model/errors.ts";
import type { Layout } from "./layout.ts";
import { readStored } from "./stored.ts";

/** All that staff have said about a class, beyond the spec. No regrade changes it. */
export interface Staff {
  readonly marks: readonly Mark[];
  readonly allowances: readonly Allowance[];
  /** The text of decisions.yaml. */
  readonly decisions: string;
}

export function readStaff(layout: Layout): Staff {
  return {
    marks: readStored<Pick<Staff, "marks">>(layout.marks)?.marks ?? [],
    allowances: readStored<Pick<Staff, "allowances">>(layout.allowances)?.allowances ?? [],
    decisions: isFile(layout.decisions) ? readDecisions(layout.decisions) : "",
  };
}

function readDecisions(path: string): string {
  const saved = decodeSaved(readFileSync(path));
  if (saved === undefined) throw new UsageError(`${path} is not a text file. Save it as plain text.`);
  return saved.text;
}
