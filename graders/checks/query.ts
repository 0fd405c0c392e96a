import type { ActionOf } from "../model/check.ts";
import { GraderError } from "../model/errors.ts";
import { toolsFor } from "./invocation.ts";
import type { Kind } from "./kind.ts";

export const query: Kind<ActionOf<"query">> = {
  needs: (_action, assignment) => toolsFor("probe", assignment),
  inputs: ({ hidden: _, ...action }) => action,
  goldenUse: () => "needed",
  forReference: (action) => ({ ...action, examine: true }),
  async observe(action, { runner, task, blobs }) {
    if (runner.query === undefined) throw new GraderError("This language runs no queries.");
    const database = action.database.map(({ file, blob }) => {
      const content = blobs[blob];
      if (content === undefined) throw new GraderError(`The database ${file} is not in this copy of the assignment.`);
      return { file, hash: blob, content };
    });
    // A probe's entry carries the scene's `setup`.
    return runner.query(task({ kind: "probe", code: "" }), action, database);
  },
  judge: async (judging) => (await import("./query/judge.ts")).judgeQuery(judging),
  flawIn: async (judging) => (await import("./query/flaws.ts")).flawInReference(judging),
};
