import { javascript } from "../javascript/javascript.ts";
import type { Language } from "../language.ts";

const EXTENSIONS = [".ts", ".mts", ".cts"];

export const typescript: Language = {
  name: "typescript",
  title: "TypeScript",
  uses: [javascript],
  intake: {
    reachedBy: Object.fromEntries(EXTENSIONS.map((extension) => [extension, "import"])),
    junkFolders: ["dist"],
    buildFiles: ["tsconfig.json"],
    folderMarkers: ["index.ts"],
    imports: javascript.intake.imports,
  },
  syntax: async () => (await import("./syntax.ts")).grammar,
  example: async () => (await import("./example/example.ts")).example,
  tools: { programs: {} },
  extensions: [...EXTENSIONS, ...javascript.extensions],
  runsSuites: true,
  launcher: (main) => `npx tsx ${main}`,
  needs: javascript.needs,
  open: async (context) => (await import("./runtime.ts")).openTypeScript(context),
};
