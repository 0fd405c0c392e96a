import type { Running } from "../language.ts";
import type { LanguageOption } from "../parts.ts";
import type { Dialect } from "./dialect.ts";

export interface Interpreted {
  readonly extension: string;
  readonly tool: string;
  readonly literals?: Running["literals"];
  /** What runs its suites, if it has any. */
  readonly testPackage?: string;
  /** Loads all that is needed only to run a program. */
  dialect(): Promise<Dialect>;
}

export function interpreted({ extension, tool, literals, testPackage, dialect }: Interpreted): Running {
  return {
    extensions: [extension],
    literals,
    runsSuites: testPackage !== undefined,
    launcher: (main) => `${tool} ${main}`,
    needs: (toolchain, entry) => [
      ...new Set([
        tool,
        ...(entry === "compile" ? [] : toolchain.packages),
        ...(entry === "suite" && testPackage ? [testPackage] : []),
      ]),
    ],
    open: async (context) =>
      (await import("./runtime.ts")).openInterpreted({ ...(await dialect()), extension, tool }, context),
  };
}

export const INTERPRETED_OPTIONS: Readonly<Record<string, LanguageOption>> = {
  "definitions-only": {
    description: "Probes load only the definitions of a file, and not the program around them.",
    schema: { type: "boolean" },
    place: "scene",
  },
};
