import { type CodeFeatures, featuresOf, likenessOfCode } from "../marking/like-code.ts";
import type { CommentRecord } from "../store/mark-records.ts";
import { commentsInForce } from "../store/marks-log.ts";
import type { Suggestion } from "./protocol.ts";
import type { ServedClass, ServedWork } from "./served-class.ts";

const LEAST_LIKENESS = 0.45;
const MOST_SUGGESTIONS = 5;

const features = new WeakMap<CommentRecord, CodeFeatures>();

/** The comments that other students got for code like this, the nearest first. */
export function suggestionsFor(served: ServedClass, { id }: ServedWork, code: string): Suggestion[] {
  const wanted = featuresOf(code);
  const near = served.works
    .filter((work) => work.id !== id)
    .flatMap((work) =>
      commentsInForce(work.row.log).flatMap((comment) => {
        const own = features.get(comment) ?? featuresOf(comment.code ?? "");
        features.set(comment, own);
        const likeness = likenessOfCode(wanted, own);
        return likeness >= LEAST_LIKENESS ? [{ work, comment, likeness }] : [];
      }),
    )
    .sort((a, b) => b.likeness - a.likeness);
  const found = new Map<string, Suggestion>();
  for (const { work, comment } of near) {
    const { stock, text } = comment;
    if (found.size === MOST_SUGGESTIONS) break;
    if (!found.has(stock ?? text)) found.set(stock ?? text, { stock, text: served.maskOf(work).comment(text) });
  }
  return [...found.values()];
}
