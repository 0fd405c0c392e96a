import type { Language } from "../language.ts";
import { intake } from "./intake.ts";
import programs from "./programs.json" with { type: "json" };

export const c: Language = {
  name: "c",
  title: "C",
  intake,
  syntax: async () => (await import("./syntax.ts")).grammar,
  example: async () => (await import("./example/example.ts")).example,
  tools: { programs },
  extensions: [".c", ".h"],
  compiled: true,
  typed: true,
  launcher: (main) => `./${main.replace(/\.c$/, "")}`,
  needs: () => ["cc"],
  open: async (context) => (await import("./runtime.ts")).openC(context),
};
