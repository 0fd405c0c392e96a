// How alike two short stretches of code are, in any language. A few lines cannot be parsed, so this goes by words.

const TOKEN = /[\p{L}_][\p{L}\d_]*|\d[\d.]*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\S/gu;

export type CodeFeatures = ReadonlySet<string>;

export function tokensIn(code: string): string[] {
  return code.match(TOKEN) ?? [];
}

/** The words themselves, and each run of three tokens with names, numbers and strings made alike. */
export function featuresOf(code: string): CodeFeatures {
  const tokens = tokensIn(code);
  const shapes = ["^", ...tokens.map(shapeOf), "$"];
  const runs = shapes.slice(2).map((shape, index) => `${shapes[index]} ${shapes[index + 1]} ${shape}`);
  return new Set([...tokens.filter((token) => /^[\p{L}\d_]/u.test(token)), ...runs]);
}

/** From 0 to 1: the share of their features that both have. */
export function likenessOfCode(a: CodeFeatures, b: CodeFeatures): number {
  let shared = 0;
  for (const feature of a) if (b.has(feature)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (a.size + b.size);
}

function shapeOf(token: string): string {
  return /^[\p{L}_]/u.test(token) ? "name" : /^\d/.test(token) ? "0" : token.length > 1 ? "text" : token;
}
