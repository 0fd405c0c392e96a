import { pairsIn, rebalanced } from "../source/braces.ts";
import { type Body, outlineOf, strayIn } from "../source/outline.ts";
import { isCompact, type Source } from "../source/sources.ts";
import { lineAt } from "../source/tokens.ts";

/** For an error on this line, if a brace is its cause. The compiler's own words for that point somewhere else. */
export function braceAdvice(source: Source, line: number): string | undefined {
  const { text, outline } = source;
  const stray = outline.balanced && !isCompact(source) ? strayIn(outline) : undefined;
  // JDK 25 takes such a file for a compact one, and complains at its first class.
  const isAtClass = line === lineAt(text, outline.types[0]?.start ?? 0);
  if (stray !== undefined && (isAtClass || line >= lineAt(text, stray.token.start))) {
    const place = `The brace on line ${lineAt(text, stray.type.end - 1)} ends ${stray.type.name}`;
    return `${place}, so the code after it is outside the class. Move that brace to the end.`;
  }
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
