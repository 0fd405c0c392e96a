import { tokenize } from "./tokens.ts";

const FULL_WIDTH = 0xfee0;

/**
 * A student's missing or broken `LinkedList` must not quietly become java.util's. Its name is respelt with a
 * full-width first letter, which no class has, and which moves no position.
 */
export function hideAbsent(text: string, names: ReadonlySet<string>, absent: Iterable<string>): string {
  const hidden = [...absent].filter(
    (name) =>
      names.has(name) &&
      /^[A-Z]\w*$/.test(name) &&
      !new RegExp(`\\b(import\\s+java[\\w.]*\\.|(class|interface|enum|record)\\s+)${name}\\b`).test(text),
  );
  if (hidden.length === 0) return text;
  const letters = text.split("");
  tokenize(text).forEach((token, at, tokens) => {
    if (!hidden.includes(token.text) || tokens[at - 1]?.text === ".") return;
    letters[token.start] = String.fromCharCode(token.text.charCodeAt(0) + FULL_WIDTH);
  });
  return letters.join("");
}

export function revealAbsent(message: string): string {
  return message.replace(/[\uff21-\uff3a]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) - FULL_WIDTH));
}
