import type { Random } from "../../model/script.ts";
import { bracketsIn, labelsIn, literalsIn, masked, replaced, type Span } from "./probe-text.ts";
import type { Try } from "./try.ts";

/** What a probe passes in one place of one call. */
interface Argument extends Span {
  readonly callee: string;
  /** The callee and the position. */
  readonly place: string;
}

export interface Lenders {
  readonly random: Random;
  readonly starts: readonly Try[];
  /** The function whose arguments matter most. */
  readonly target?: string;
}

/**
 * One argument becomes a value that another check passes in the same place, or in a place where the spec passes a
 * variable of the same name. So `solve(grid)` gets the grids that were written for `print(grid)`. Only data is
 * borrowed, so it may come from any rubric line.
 */
export function withBorrowedArgument(
  parts: readonly string[],
  { random, starts, target }: Lenders,
  change: (code: string) => string,
): readonly string[] {
  const ofSpec = starts.flatMap((one) => (one.kind === "probe" ? one.parts.flatMap(argumentsIn) : []));
  const choices = parts.flatMap((part, at) =>
    argumentsIn(part).flatMap((own) => {
      const namesakes = /^[a-z]\w*$/.test(own.text) ? ofSpec.filter(({ text }) => text === own.text) : [];
      const places = new Set([own, ...namesakes].map(({ place }) => place));
      const values = ofSpec.filter(({ place, text }) => places.has(place) && text !== own.text && isData(text));
      return values.length === 0 ? [] : { at, part, own, values };
    }),
  );
  if (choices.length === 0) return parts;
  const aimed = choices.filter(({ own }) => own.callee === target);
  const { at, part, own, values } = random.pick(aimed.length > 0 ? aimed : choices);
  const { text } = random.pick(values);
  return parts.with(at, replaced(part, own, random.float() < 0.5 ? text : change(text)));
}

function argumentsIn(code: string): Argument[] {
  const labels = new Set(labelsIn(code).map(({ start }) => start));
  return bracketsIn(code).flatMap(({ text, items, after }) => {
    const callee = text.startsWith("(") ? /\w+$/.exec(after)?.[0] : undefined;
    if (callee === undefined || /^(show|attempt|for|if|while)$/.test(callee)) return [];
    return items
      .map((item, index) => ({ ...item, callee, place: `${callee} ${index}` }))
      .filter(({ start }) => !labels.has(start));
  });
}

/** Literals, and lists of them. It names no variable and calls nothing, though it may name the type of a list. */
function isData(code: string): boolean {
  const bare = masked(code).replace(/(new )?[\w:<>]+(\[\])*\s*(?=\{)/g, "");
  return literalsIn(code).length > 0 && !/[a-z_]/i.test(bare);
}
