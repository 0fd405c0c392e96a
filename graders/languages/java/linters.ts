import type { Linter } from "../parts.ts";

export const linters: Readonly<Record<string, Linter>> = {
  checkstyle: {
    defaults: ["-c", "/google_checks.xml"],
    // Its exit status is the number of errors, so any status may be a sound one.
    finished: "Audit done.",
    suppressions: ["SuppressWarnings", "SUPPRESS CHECKSTYLE"],
  },
};
