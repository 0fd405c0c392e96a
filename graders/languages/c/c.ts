import type { Language } from "../language.ts";
import { C } from "./dialect.ts";
import { intake } from "./intake.ts";
import { lintersFor } from "./linters.ts";
import programs from "./programs.json" with { type: "json" };

declare module "../language.ts" {
  interface Task {
    readonly leaks?: boolean;
  }
}

export const c: Language = {
  name: "c",
  title: "C",
  governsCommands: true,
  intake,
  linters: lintersFor("c"),
  syntax: async () => (await import("./syntax.ts")).grammar,
  example: async () => (await import("./example/example.ts")).example,
  options: {
    leaks: {
      description: "Fail a check that loses memory, and name the line that allocated it.",
      schema: { type: "boolean" },
      place: "scene",
    },
    sanitize: {
      description: "Build with the address and undefined-behaviour sanitizers.",
      schema: { type: "boolean" },
      place: "toolchain",
      default: false,
    },
  },
  tools: { programs },
  extensions: [".c", ".h"],
  compiled: true,
  typed: true,
  buildMakesProgram: true,
  beyondCommands: ({ leaks }) => (leaks ? "leaks" : undefined),
  // A sanitized program otherwise refuses to start behind the library that switches buffering off.
  unbuffering: { env: { ASAN_OPTIONS: "verify_asan_link_order=0" } },
  launcher: (main) => `./${main.replace(/\.c$/, "")}`,
  needs: () => ["cc"],
  open: async (context) => (await import("./runtime.ts")).openCompiled(context, C),
};
