import type { Recording } from "../grading/record.ts";
import { counted } from "../model/wording.ts";
import { groupBy, listOf } from "../submissions/paths.ts";
import { explainAsText } from "./explain.ts";
import { visible } from "./text/visible.ts";

export function renderFlaws({ flaws, warnings }: Recording): string {
  const blocks = [...flaws].map(([key, { problem, verdict }]) => {
    const check = verdict && { ...verdict, id: key, title: key, hidden: false, score: 0, maxScore: 0 };
    return [`${key}: ${problem}.`, ...(check ? explainAsText(check).split("\n") : [])].join("\n    ");
  });
  return `${[...blocks, ...warningLines(warnings)].join("\n\n")}\n\nNo golden was written.`;
}

export function renderRecording({ written, unchanged, removed, crashes, warnings }: Recording): string {
  const listed = (verb: string, keys: readonly string[]): string[] => keys.map((key) => `${verb} ${key}`);
  const notes = [...crashes].map(
    ([key, reason]) => `Note: in ${key}, the reference ends with an error that it does not catch. ${visible(reason)}`,
  );
  const counts = `${counted(written.length, "golden")} written, ${unchanged.length} unchanged, ${removed.length} removed`;
  return [
    ...listed("wrote", written),
    ...listed("removed", removed),
    ...notes,
    ...warningLines(warnings),
    `The reference passes every check. ${counts}.`,
  ].join("\n");
}

function warningLines(warnings: Recording["warnings"]): string[] {
  return [...groupBy(warnings, ({ text }) => text)].map(
    ([text, all]) => `Warning: in ${listOf(all.map(({ key }) => key))}, ${visible(text)}`,
  );
}
