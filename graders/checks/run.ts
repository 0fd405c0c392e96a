import { bytesOfBlob } from "../files/blobs.ts";
import { LongText } from "../files/hash.ts";
import type { ActionOf } from "../model/check.ts";
import { invocation, toolsFor } from "./invocation.ts";
import { goldenUseOfParts, judgeParts } from "./judge-parts.ts";
import type { Judging, Kind } from "./kind.ts";
import { bounded } from "./verdict.ts";

export const run: Kind<ActionOf<"run">> = {
  needs: (_action, assignment) => toolsFor("main", assignment),
  goldenUse: goldenUseOfParts,
  entries: ({ args }) => [{ kind: "main", args }],
  inputs: ({ stdinBlob, ...action }, { blobs }) =>
    stdinBlob === undefined ? action : { ...action, stdin: new LongText(bytesOfBlob(blobs[stdinBlob])) },
  observe: ({ args, stdin, stdinBlob }, { runner, task, blobs }) =>
    runner.run(task({ kind: "main", args }), stdinBlob === undefined ? stdin : bytesOfBlob(blobs[stdinBlob])),
  judge: (judging) => ({ ...judgeParts(judging), tried: triedRun(judging) }),
};

export function triedRun({ check: { scene, action }, assignment }: Judging<ActionOf<"run" | "validated">>): string {
  const input = bounded(action.stdin.replace(/\n$/, ""), 2000).replaceAll("\n", "\n  ");
  const command = invocation(assignment, scene, action.args);
  return action.stdin === "" ? command : `${command}\nwith the input\n  ${input}`;
}
