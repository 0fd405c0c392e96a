import type { Generate } from "../model/script.ts";

const PIECES = ["()", "[]", "{}", "(a)", "[ ]"];

/** Random characters nearly always go wrong at once, so this builds balanced text, and spoils two rows in three. */
export const generate: Generate = (random, index) => {
  let text = "";
  for (let pairs = 0; pairs <= index / 2; pairs++) {
    const at = random.int(0, text.length);
    text = text.slice(0, at) + random.pick(PIECES) + text.slice(at);
  }
  if (index % 3 === 0) return { text };
  const spoilt = random.int(0, text.length - 1);
  return { text: text.slice(0, spoilt) + random.pick(["", ")", "]", "}"]) + text.slice(spoilt + 1) };
};
