import { type Edit, edited, type Token, tokenize } from "./tokens.ts";

/**
 * Java skips `assert` unless it is started with -ea, so a probe's assert would pass any code. That flag would also turn
 * on the student's own, so each of the probe's is written out as an `if`.
 */
export function withAssertsRun(code: string): string {
  const tokens = tokenize(code);
  return edited(
    code,
    tokens.flatMap((token, at) => (token.text === "assert" ? editsFor(token, tokens.slice(at + 1)) : [])),
  );
}

/** None where the statement never ends, which the compiler will say. */
function editsFor(keyword: Token, after: readonly Token[]): Edit[] {
  const fail = ")) throw new java.lang.AssertionError(";
  const edits: Edit[] = [{ ...keyword, text: "{ if (!(" }];
  let [depth, questions, hasMessage] = [0, 0, false];
  for (const [at, token] of after.entries()) {
    const [before, { text }, next] = [after[at - 1]?.text, token, after[at + 1]?.text];
    depth += /^[({[]$/.test(text) ? 1 : /^[)}\]]$/.test(text) ? -1 : 0;
    if (depth !== 0) continue;
    if (text === ";") return [...edits, { ...token, text: `${hasMessage ? "" : fail}); }` }];
    // Neither the wildcard of `List<?>` nor the colons of `A::f` belong to a conditional.
    if (text === "?" && before !== "<" && before !== ",") questions++;
    if (text !== ":" || before === ":" || next === ":" || questions-- > 0) continue;
    edits.push({ ...token, text: fail });
    [questions, hasMessage] = [0, true];
  }
  return [];
}
