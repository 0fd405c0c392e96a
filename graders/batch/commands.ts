// What the commands in bin/commands/ load, in one piece, once one of them really runs.

export { showProgress } from "../grading/progress.ts";
export { wantsColour } from "../reports/text/colour.ts";
export { applyEdits, decideOn, listGroups } from "./decide.ts";
export { renderExplanation, renderReplay } from "./explain.ts";
export { gradeClass } from "./grade.ts";
export { renderGroups } from "./groups-text.ts";
export { restoreRun, runsIn, runText } from "./history.ts";
export { mergeSheets, setMark, unsetMark } from "./marking.ts";
export { listQuestions, writeSheets } from "./questions.ts";
export { replayCheck } from "./replay.ts";
export { asText, printOutcome } from "./summary.ts";
export { stopOnSignals } from "./writer.ts";
