import type { ActionOf } from "../model/check.ts";
import { toolsFor } from "./invocation.ts";
import { goldenUseOfParts, judgeParts } from "./judge-parts.ts";
import type { Kind } from "./kind.ts";
import { probeForStudent } from "./probe-code.ts";
import { bounded } from "./verdict.ts";

export const probe: Kind<ActionOf<"probe">> = {
  needs: (_action, assignment) => toolsFor("probe", assignment),
  goldenUse: goldenUseOfParts,
  entries: ({ code }) => [{ kind: "probe", code }],
  observe: ({ code }, stage) => stage.runner.run(stage.task({ kind: "probe", code }), ""),
  judge(judging) {
    const { action, scene } = judging.check;
    const judged = judgeParts(judging);
    const shown = probeForStudent(action.code, scene, judging.assignment);
    const reworded = { ...judged.reworded, tried: shown && bounded(shown) };
    return { ...judged, tried: bounded(action.code.trimEnd()), reworded };
  },
};
