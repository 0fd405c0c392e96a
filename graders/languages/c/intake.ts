import type { IntakeRules } from "../parts.ts";

export const intake: IntakeRules = {
  reachedBy: { ".c": "linking" },
  junkEndings: [".o"],
  imports: (code) => code.match(/(?<=^[ \t]{0,40}#[ \t]{0,40}include[ \t]{0,40}")[^"\n]*/gm) ?? [],
};
