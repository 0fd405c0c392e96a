const LABEL = /^(.*?)\s*(\d+(?:\.\d+)*[a-z]?)$/i;

/**
 * The code under the comments that have this label, such as `-- Q3`, up to the next with a label of the same kind.
 * All other lines are left empty, so that lines keep their numbers. Undefined where there is no such comment.
 * It goes by lines and not by tokens, so a quote that one answer leaves open does not swallow the next.
 */
export function partOf(code: string, label: string): string | undefined {
  const [, word = "", wanted = ""] = LABEL.exec(label.trim()) ?? [];
  const start = word.replace(/[^\p{L}\d\s]/gu, (symbol) => `\\u{${symbol.codePointAt(0)?.toString(16)}}`);
  const heading = new RegExp(`^\\s*(?:--|/\\*|#)[-*#=\\s]*${start}\\s*(\\d+(?:\\.\\d+)*[a-z]?)(?!\\w)(.*)`, "iu");
  const lines = code.split("\n");
  const labels = lines.map((line) => {
    const [, number, rest = ""] = heading.exec(line) ?? [];
    return number === undefined
      ? undefined
      : { number: number.toLowerCase(), isSure: !/^[\s,']*[\p{L}\d]/u.test(rest) };
  });
  // "-- Q2 was like this one" starts no part if Q2 has a heading already, and "-- 5 rows" never does.
  const headed = new Set(labels.flatMap((one) => (one?.isSure ? [one.number] : [])));
  let current: string | undefined;
  const kept = lines.map((line, index) => {
    const one = labels[index];
    if (one !== undefined && (one.isSure || (word !== "" && !headed.has(one.number)))) {
      current = one.number;
      headed.add(current);
    }
    return current === wanted.toLowerCase() ? line : "";
  });
  return headed.has(wanted.toLowerCase()) ? kept.join("\n") : undefined;
}
