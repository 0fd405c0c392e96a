import type { IntakeRules } from "../parts.ts";
import { withoutComments } from "./sources.ts";

/** A name, its parameters, and whatever may come between them and a body. */
const DEFINITION = /(?<![\w:])(\w[\w:]{0,100})\s{0,40}\((?:[^(){};]|\([^(){};]{0,200}\)){0,400}\)[^{};]{0,200}\{/g;
const NO_FUNCTION = /^(main|if|for|while|switch|catch|sizeof|return)$/;

export const intake: IntakeRules = {
  everywhere: true,
  reachedBy: { ".c": "linking" },
  junkEndings: [".o", ".gch"],
  imports: (code) => code.match(/(?<=^[ \t]{0,40}#[ \t]{0,40}include[ \t]{0,40}")[^"\n]*/gm) ?? [],
  linking(code) {
    const bare = withoutComments(code);
    const defined = [...bare.matchAll(DEFINITION)].map((match) => match[1] ?? "");
    return { defines: defined.filter((name) => !NO_FUNCTION.test(name)), uses: bare.match(/\w+/g) ?? [] };
  },
};
