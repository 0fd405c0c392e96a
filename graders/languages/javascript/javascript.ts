import { INTERPRETED_OPTIONS } from "../interpreted/language.ts";
import type { Language } from "../language.ts";
import programs from "./programs.json" with { type: "json" };

const EXTENSIONS = [".js", ".mjs", ".cjs"];

export const javascript: Language = {
  name: "javascript",
  title: "JavaScript",
  intake: {
    reachedBy: Object.fromEntries(EXTENSIONS.map((extension) => [extension, "import"])),
    junkFolders: ["coverage"],
    buildFiles: ["package.json"],
    folderMarkers: ["index.js"],
    imports: (code) => code.match(/(?<=\b(?:from|import|require)[\s(]{0,9}["'`])\.[^"'`\n]*/g) ?? [],
  },
  options: INTERPRETED_OPTIONS,
  syntax: async () => (await import("./syntax.ts")).grammar,
  example: async () => (await import("./example/example.ts")).example,
  tools: {
    programs,
    search: async () => (await import("./search.ts")).findNode,
    loadingVariables: /^NODE_OPTIONS$/,
    provision: async () => (await import("./provision.ts")).provision,
  },
  extensions: EXTENSIONS,
  runsSuites: true,
  launcher: (main) => `node ${main}`,
  needs: ({ packages }) => ["node", ...packages],
  open: async (context) => (await import("./runtime.ts")).openNode(context),
};
