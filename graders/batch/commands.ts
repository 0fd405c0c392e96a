// What the commands in bin/commands/ load, in one piece, once one of them really runs.

export { showProgress } from "../grading/progress.ts";
export { addComment, listComments, removeComment } from "../marking/comment-command.ts";
export { applyEdits, decideOn, listGroups } from "../marking/decide.ts";
export { renderGroups } from "../marking/groups-text.ts";
export { mergeSheets, setMark, unsetMark } from "../marking/marks.ts";
export { listQuestions, writeSheets } from "../marking/questions.ts";
export { wantsColour } from "../reports/text/colour.ts";
export { asText } from "../reports/text/visible.ts";
export { printOutcome } from "../rescoring/summary.ts";
export { stopOnSignals } from "../store/writer.ts";
export { renderExplanation, renderReplay } from "./explain.ts";
export { gradeClass } from "./grade.ts";
export { restoreRun, runsIn, runText } from "./history.ts";
export { replayCheck } from "./replay.ts";
