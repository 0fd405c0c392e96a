import type { IntakeRules } from "../parts.ts";

// One that is never closed still matches, or each opening would be searched to the end of the file again.
const COMMENTS_AND_STRINGS = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?/g;

export const intake: IntakeRules = {
  everywhere: true,
  reachedBy: { ".java": "declaration" },
  junkFolders: ["target", ".gradle", ".settings", ".metadata"],
  junkEndings: [".class"],
  buildFiles: ["build.xml", "pom.xml", "build.gradle", "build.gradle.kts"],
  imports: (code) => [code.replace(COMMENTS_AND_STRINGS, " ").replaceAll("-", " ")],
  declaredNames: (code) =>
    Array.from(code.matchAll(/\b(?:class|interface|enum|record)\s+([\p{L}\d_$]+)/gu), ([, name = ""]) => name),
  declaredFolder: (code) => /^\s*package\s+([\w.]+)\s*;/m.exec(code)?.[1]?.replaceAll(".", "/").concat("/"),
};
