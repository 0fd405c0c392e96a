export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Code between backticks, put in quotes: nothing that shows feedback reads Markdown. Quoted text is left as it is. */
export function withQuotedCode(sentence: string): string {
  return sentence.replace(/"(?:[^"\\\n]|\\.)*"|`([^`'\s]+)'(?=[\s.,:]|$)|`([^`\n]+)`/g, (whole, word, code = word) => {
    if (code === undefined) return whole;
    return code.includes('"') ? code : `"${code}"`;
  });
}
