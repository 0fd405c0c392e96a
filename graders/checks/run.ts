import type { ActionOf } from "../model/check.ts";
import { invocation, toolsFor } from "./invocation.ts";
import { goldenUseOfParts, judgeParts } from "./judge-parts.ts";
import type { Kind } from "./kind.ts";
import { bounded } from "./verdict.ts";

export const run: Kind<ActionOf<"run">> = {
  needs: (_action, assignment) => toolsFor("main", assignment),
  goldenUse: goldenUseOfParts,
  entries: ({ args }) => [{ kind: "main", args }],
  observe: ({ args, stdin }, stage) => stage.runner.run(stage.task({ kind: "main", args }), stdin),
  judge(judging) {
    const { scene, action } = judging.check;
    const input = bounded(action.stdin.replace(/\n$/, ""), 2000).replaceAll("\n", "\n  ");
    const command = invocation(judging.assignment, scene, action.args);
    return { ...judgeParts(judging), tried: action.stdin === "" ? command : `${command}\nwith the input\n  ${input}` };
  },
};
