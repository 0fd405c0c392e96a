export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** A result or a summary holds the id as `student`, and a roster's row holds it as `id`. */
type Named = ({ readonly id: string } | { readonly student: string }) & { readonly name?: string };

/** How every message and page names a student: `s01 (Ada Sample)`. The id comes first, since commands take it. */
export function studentLabel(named: Named): string {
  const id = "student" in named ? named.student : named.id;
  return named.name && named.name !== id ? `${id} (${named.name})` : id;
}

/** How the reason begins where an assertion in a probe's own code failed. */
export const FAILED_LINE = "This line of the check failed: ";

/** Code between backticks, put in quotes: nothing that shows feedback reads Markdown. Quoted text is left as it is. */
export function withQuotedCode(sentence: string): string {
  return sentence.replace(/"(?:[^"\\\n]|\\.)*"|`([^`'\s]+)'(?=[\s.,:]|$)|`([^`\n]+)`/g, (whole, word, code = word) => {
    if (code === undefined) return whole;
    return code.includes('"') ? code : `"${code}"`;
  });
}
