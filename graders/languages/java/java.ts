import type { Language } from "../language.ts";
import { intake } from "./intake.ts";
import programs from "./programs.json" with { type: "json" };

export const java: Language = {
  name: "java",
  title: "Java",
  intake,
  syntax: async () => (await import("./syntax.ts")).grammar,
  example: async () => (await import("./example/example.ts")).example,
  tools: { programs, search: async () => (await import("./jdk.ts")).findJavaTools },
  extensions: [".java"],
  compiled: true,
  typed: true,
  runsSuites: true,
  readsDeclarations: true,
  mainOf: (written) => written.replace(/\.java$/, "").replaceAll("/", "."),
  launcher: (main) => `java ${main}`,
  needs(toolchain, entry) {
    const bringsJunit = toolchain.libraries.some(({ file }) => /console-standalone[^/]*\.jar$/.test(file));
    return entry === "suite" && !bringsJunit ? ["java", "javac", "junit5"] : ["java", "javac"];
  },
  open: async (context) => (await import("./runtime.ts")).openJava(context),
};
