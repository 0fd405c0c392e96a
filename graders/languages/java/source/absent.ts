import { outlineOf } from "./outline.ts";

const FULL_WIDTH = 0xfee0;

/**
 * A student's missing or broken `LinkedList` must not quietly become java.util's. Its name is respelt with a
 * full-width first letter, which no class has, and which moves no position.
 */
export function hideAbsent(text: string, names: ReadonlySet<string>, absent: Iterable<string>): string {
  const hidden = new Set([...absent].filter((name) => names.has(name) && /^[A-Z]/.test(name)));
  if (hidden.size === 0) return text;
  const { tokens, imports } = outlineOf(text);
  for (const { name } of imports) hidden.delete(name.replace(/^.*\./, ""));
  tokens.forEach((token, at) => {
    if (/^(class|interface|enum|record)$/.test(tokens[at - 1]?.text ?? "")) hidden.delete(token.text);
  });
  const letters = text.split("");
  tokens.forEach((token, at) => {
    if (!hidden.has(token.text) || tokens[at - 1]?.text === ".") return;
    letters[token.start] = String.fromCharCode(token.text.charCodeAt(0) + FULL_WIDTH);
  });
  return letters.join("");
}

export function revealAbsent(message: string): string {
  return message.replace(/[\uff21-\uff3a]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) - FULL_WIDTH));
}
