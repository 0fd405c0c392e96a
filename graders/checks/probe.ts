import type { ActionOf } from "../model/check.ts";
import { toolsFor } from "./invocation.ts";
import { goldenUseOfParts, judgeParts } from "./judge-parts.ts";
import type { Kind } from "./kind.ts";
import { bounded } from "./verdict.ts";

export const probe: Kind<ActionOf<"probe">> = {
  needs: (_action, assignment) => toolsFor("probe", assignment),
  goldenUse: goldenUseOfParts,
  entries: ({ code }) => [{ kind: "probe", code }],
  observe: ({ code }, stage) => stage.runner.run(stage.task({ kind: "probe", code }), ""),
  judge: (judging) => ({ ...judgeParts(judging), tried: bounded(judging.check.action.code.trimEnd()) }),
};
