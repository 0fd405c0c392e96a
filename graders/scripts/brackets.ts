import type { Generate, Random } from "../index.ts";

const PIECES = ["()", "[]", "{}", "(a)", "[ ]"];

/** One to three lines, so that what one line leaves behind shows in the next. */
export const generate: Generate = (random, index) => {
  const lines = Array.from({ length: 1 + (index % 3) }, () => lineOf(random, random.int(1, 1 + Math.floor(index / 2))));
  return { text: `${lines.join("\n")}\n` };
};

/** Random characters nearly always go wrong at once, so this builds balanced text, and spoils two lines in three. */
function lineOf(random: Random, pairs: number): string {
  let text = "";
  for (let pair = 0; pair < pairs; pair++) {
    const at = random.int(0, text.length);
    text = text.slice(0, at) + random.pick(PIECES) + text.slice(at);
  }
  if (random.int(1, 3) === 1) return text;
  const spoilt = random.int(0, text.length - 1);
  return text.slice(0, spoilt) + random.pick(["", ")", "]", "}"]) + text.slice(spoilt + 1);
}
