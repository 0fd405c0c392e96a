import { HIDDEN } from "../marking/anonymous.ts";
import type { Changes } from "../marking/changes.ts";
import { UsageError } from "../model/errors.ts";
import type { MarksLog, Stamp } from "../store/mark-records.ts";
import { marksLogOf, secondLogOf } from "../store/marks-log.ts";
import type { Context, Of } from "./change-context.ts";
import { commenting, uncommenting } from "./comment-changes.ts";
import { marking, regrading, remarking, unmarking } from "./mark-changes.ts";
import type { ChangedWork, WorkChange } from "./protocol.ts";
import { Refusal } from "./refusal.ts";
import type { ServedClass, Viewer } from "./served-class.ts";
import { undoingComment, undoingMark } from "./undo-changes.ts";
import { workStateOf } from "./work-state.ts";

/** `submission` is the fingerprint of the work that the marker was looking at. */
export async function changeWork(
  served: ServedClass,
  viewer: Viewer,
  id: string,
  submission: string,
  change: WorkChange,
): Promise<ChangedWork> {
  const { student, members } = served.workFor(viewer, id);
  // A comment is shown masked, so an edit of it would put the mask in the student's feedback, and lose the words.
  if (served.team.anonymous && "text" in change && change.text?.includes(HIDDEN)) {
    throw new Refusal(400, `${HIDDEN} stands for masked words, and the student would read it as it is. Replace it.`);
  }
  let before = new Set<string>();
  const marked = await served.marking
    .change({ student, submission }, (run, record) => {
      const [work, log] = [served.workFor(viewer, id), marksLogOf(run.store, student)];
      const [rules, tasks] = [run.rulesFor(record.assignment), served.tasksOf(work, viewer.name)];
      before = new Set(recordsIn(log).map(versionOf));
      return changesFor({ served, viewer, run, rules, record, fingerprint: submission, log, tasks, work }, change);
    })
    .catch((error) => {
      throw error instanceof UsageError ? new Refusal(400, served.maskOf({ members }).path(error.message)) : error;
    });
  await served.index.update(members.map((member) => member.student));
  const state = workStateOf(served, viewer, served.workFor(viewer, id), marked);
  const added = recordsIn(marked.log).find((each) => !before.has(versionOf(each)));
  if (added === undefined) return { state };
  const subject =
    "item" in change && change.item !== undefined ? { item: change.item } : { id: (change as Of<"comment">).id };
  return { state, undo: { kind: "undo", before: added.time, ...subject } };
}

function changesFor(context: Context, change: WorkChange): Changes | Promise<Changes> {
  switch (change.kind) {
    case "mark":
      return marking(context, change);
    case "remark":
      return remarking(context, change);
    case "unmark":
      return unmarking(context, change.item);
    case "regrade":
      return regrading(context, change);
    case "comment":
      return commenting(context, change);
    case "uncomment":
      return uncommenting(context, change.id);
    case "undo":
      return change.item === undefined
        ? undoingComment(context, change)
        : undoingMark(context, change.item, change.before);
  }
}

function versionOf({ id, time }: Stamp): string {
  return `${id} ${time}`;
}

function recordsIn(log: MarksLog): Stamp[] {
  return [log, secondLogOf(log)].flatMap(({ marks, comments }) => [...marks, ...comments]);
}
