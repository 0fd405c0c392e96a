/** The file name that the compiler gives for a line of the spec's own code. */
export const STAFF_CODE = "<check>";

/** Where C would guess and go on, a probe would show rubbish in place of naming the wrong signature. */
const STRICT = ["implicit-function-declaration", "int-conversion", "incompatible-pointer-types"];

export function probeSource(includes: readonly string[], code: string): string {
  const opening = "#undef main\nint main(void) { {";
  return wrap(includes, code, opening, "} goldstar_end(); return 0; }");
}

export function preloadSource(code: string): string {
  return wrap([], code, "__attribute__((constructor(102))) static void goldstar_preload(void) {", "}");
}

/** The code's `#include` lines go to the top of the file, and the rest is the body of a function. */
function wrap(includes: readonly string[], code: string, opening: string, closing: string): string {
  const lines = code.split("\n");
  const isInclude = (line: string): boolean => /^\s*#\s*include\b/.test(line);
  return [
    `#line 1 "${STAFF_CODE}"`,
    ...includes.map((name) => `#include "${name}"`),
    ...lines.filter(isInclude),
    '#include "../support/goldstar.h"',
    ...STRICT.map((warning) => `#pragma GCC diagnostic error "-W${warning}"`),
    opening,
    `#line 1 "${STAFF_CODE}"`,
    ...lines.map((line) => (isInclude(line) ? "" : line)),
    `;${closing}`,
    "",
  ].join("\n");
}
