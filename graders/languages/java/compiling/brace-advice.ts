import { pairsIn, rebalanced } from "../source/braces.ts";
import { type Body, outlineOf } from "../source/outline.ts";
import type { Source } from "../source/sources.ts";
import { lineAt } from "../source/tokens.ts";

/** For an error on this line, if a brace is its cause. The compiler's own words for that point somewhere else. */
export function braceAdvice({ text, outline }: Source, line: number): string | undefined {
  const { unclosed, surplus } = pairsIn(outline.balanced ? [] : outline.tokens);
  if (surplus[0] !== undefined) {
    const place = `The class ends on line ${lineAt(text, surplus[0].start)}, and more follows.`;
    return `This file has a closing brace } too many, or lacks an opening brace {. ${place}`;
  }
  const { bodies } = unclosed > 0 ? outlineOf(rebalanced(text, outline.tokens)) : outline;
  const holdsError = ({ start, end }: Body): boolean => lineAt(text, start) <= line && line <= lineAt(text, end);
  const open = bodies.find((body) => body.nested.length > 0 && (unclosed > 0 || holdsError(body)));
  const [next] = open?.nested ?? [];
  if (open !== undefined && next !== undefined) {
    const place = `before \`${next.name}\` begins on line ${lineAt(text, next.start)}`;
    return `A closing brace } is missing: \`${open.name}\` has not ended ${place}.`;
  }
  return unclosed > 0 ? "A closing brace } is missing: the file ends before its class does." : undefined;
}
