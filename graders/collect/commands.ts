// What the commands `collect` and `return` load, in one piece.
export { showProgress } from "../grading/progress.ts";
export { asText } from "../reports/text/visible.ts";
export { collectClass } from "./collect.ts";
export { collectSummary } from "./collect-summary.ts";
export { returnFeedback, returnSummary } from "./return.ts";
