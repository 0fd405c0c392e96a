/** One word for a POSIX shell, whatever it holds. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** For a command that a person will paste. Double quotes work in every shell, cmd.exe too, but do not tame everything. */
export function typedWord(word: string): string {
  if (/^[\p{L}\p{N}_@+=:,./-]+$/u.test(word)) return word;
  return /["$`!%]|\\$/.test(word) ? shellWord(word) : `"${word}"`;
}

/** The command with these words after it, or nothing where it has nothing to work on. */
export function withWords(command: string, words: readonly string[]): string[] {
  return words.length === 0 ? [] : [[command, ...words.map(shellWord)].join(" ")];
}
