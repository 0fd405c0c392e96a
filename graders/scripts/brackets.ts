/** Makes the rows of the `generated` check in specs/brackets.yaml. */
export function generate(random: () => number, index: number): { readonly text: string } {
  const below = (limit: number): number => Math.floor(random() * limit);

  // Random characters nearly always go wrong at once, so start from balanced text and then perhaps spoil it.
  let text = "";
  for (let pairs = 0; pairs <= index / 2; pairs++) {
    const at = below(text.length + 1);
    text = text.slice(0, at) + PIECES[below(PIECES.length)] + text.slice(at);
  }
  const spoilt = below(text.length);
  return { text: index % 3 === 0 ? text : text.slice(0, spoilt) + text.slice(spoilt + 1) };
}

const PIECES = ["()", "[]", "{}", "(a)", "[ ]"];
