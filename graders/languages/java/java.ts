import type { Language } from "../language.ts";
import { intake } from "./intake.ts";
import { linters } from "./linters.ts";
import programs from "./programs.json" with { type: "json" };

export const java: Language = {
  name: "java",
  title: "Java",
  governsCommands: true,
  intake,
  linters,
  syntax: async () => (await import("./syntax.ts")).grammar,
  example: async () => (await import("./example/example.ts")).example,
  options: {
    "partial-compile": {
      description: "A method that does not compile costs only the checks that call it. On by default.",
      schema: { type: "boolean" },
      place: "toolchain",
      default: true,
    },
  },
  tools: {
    programs,
    search: async () => (await import("./jdk.ts")).findJavaTools,
    provision: async () => (await import("./provision.ts")).provision,
    async warmUp(found) {
      const [java, javac] = [found.get("java"), found.get("javac")];
      if (java && javac) await (await import("./helpers.ts")).loadHelpers(java, javac);
    },
  },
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
