import { c } from "../c/c.ts";
import { lintersFor } from "../c/linters.ts";
import type { Language } from "../language.ts";
import { CPP } from "./dialect.ts";
import { frameworkTools } from "./frameworks.ts";
import programs from "./programs.json" with { type: "json" };

export const cpp: Language = {
  name: "cpp",
  title: "C++",
  uses: [c],
  intake: {
    reachedBy: Object.fromEntries(CPP.units.map((extension) => [extension, "linking"])),
    junkFolders: ["CMakeFiles", "cmake-build-debug", "cmake-build-release"],
    imports: c.intake.imports,
    linking: c.intake.linking,
  },
  linters: lintersFor("c++"),
  syntax: async () => (await import("./syntax.ts")).grammar,
  example: async () => (await import("./example/example.ts")).example,
  tools: { programs, search: async () => (await import("./search.ts")).findCpp },
  extensions: [...CPP.units, ...CPP.headers],
  compiled: true,
  typed: true,
  runsSuites: true,
  buildMakesProgram: true,
  beyondCommands: c.beyondCommands,
  launcher: (main) => `./${main.replace(/\.\w+$/, "")}`,
  needs: () => ["c++"],
  frameworkTools,
  open: async (context) => (await import("../c/runtime.ts")).openCompiled(context, CPP),
};
