import { GraderError } from "../../model/errors.ts";
import type { Fault } from "../../model/observation.ts";
import { counted } from "../../model/wording.ts";
import type { Task } from "../language.ts";
import { sanitizerFrames, traced } from "./frames.ts";

export const CAN_COUNT_LEAKS = process.platform === "linux";

const LEAK = /^(Direct|Indirect) leak of (\d+) byte\(s\) in (\d+) object/;
const FREE_IT = "Free each block before the last pointer to it is overwritten or goes out of scope.";

/** What leaks.c found, for a program that exited by itself. Undefined if it lost no memory. */
export function leakIn(report: string, task: Task): Fault | undefined {
  const lines = report.split("\n");
  if (lines.includes("freed")) return undefined;
  if (!lines.includes("counting")) {
    const why = CAN_COUNT_LEAKS ? "The program ended with no clean-up, as _exit does" : "This is not Linux";
    return { cause: "memory-leak", reason: `${why}, so leaks could not be looked for.`, doubtful: true };
  }
  const leaks = report.split("\n\n").flatMap((text) => {
    const [, kind, bytes, blocks] = LEAK.exec(text.trimStart()) ?? [];
    const frames = sanitizerFrames(text, task);
    return kind === undefined
      ? []
      : [{ isDirect: kind === "Direct", bytes: Number(bytes), blocks: Number(blocks), frames }];
  });
  // The block that was dropped says more than those that hung from it.
  const [first] = leaks.toSorted(
    (a, b) =>
      Number(b.frames.length > 0) - Number(a.frames.length > 0) ||
      Number(b.isDirect) - Number(a.isDirect) ||
      (a.frames[0]?.line ?? 0) - (b.frames[0]?.line ?? 0),
  );
  if (first === undefined) {
    throw new GraderError("The leak checker could not run. It needs /proc and ptrace, which this machine may forbid.");
  }
  const [, bytes, blocks] = report.match(/(\d+) byte\(s\) leaked in (\d+) allocation/) ?? [];
  const lost = `${counted(Number(bytes ?? first.bytes), "byte")} in ${counted(Number(blocks ?? first.blocks), "block")}`;
  const [place] = first.frames;
  const fault: Fault = {
    cause: "memory-leak",
    reason: `The program leaked memory${place ? ` that it allocated at ${place.file}:${place.line}` : ""}.`,
    detail: `Never freed: ${lost}. ${place ? "Allocated" : "The check or a library allocated it, for this code to free."}`,
    advice: FREE_IT,
  };
  return traced(fault, first.frames);
}
