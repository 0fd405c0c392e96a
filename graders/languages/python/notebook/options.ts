import type { Task } from "../../language.ts";
import type { LanguageOption } from "../../parts.ts";
import { isNotebook } from "./read.ts";

/** Where among the cells a check runs. With neither key, that is after the last one. */
export interface After {
  readonly tag?: string;
  readonly defines?: string | readonly string[];
}

declare module "../../language.ts" {
  interface Task {
    readonly after?: After;
    readonly skipCells?: string | readonly string[];
    readonly plots?: boolean;
  }
}

export const PLOTS_FOLDER = "plots/";

const NAME = { type: "string", minLength: 1 };
const NAMES = { anyOf: [NAME, { type: "array", items: NAME }] };

export const NOTEBOOK_OPTIONS: Readonly<Record<string, LanguageOption>> = {
  after: {
    description: "Run probes and suites right after one cell of a notebook, and not after its last cell.",
    schema: {
      type: "object",
      properties: {
        tag: { ...NAME, description: "The last cell that has this tag or nbgrader id." },
        defines: { ...NAMES, description: "The first cell after which this name, or each of these, has a value." },
      },
      maxProperties: 1,
      additionalProperties: false,
    },
    place: "scene",
  },
  "skip-cells": {
    description: "A notebook's cells that have one of these tags or nbgrader ids are not run.",
    schema: NAMES,
    place: "scene",
  },
  plots: {
    description: "Keep the plots that a notebook draws, for markers.",
    schema: { type: "boolean" },
    place: "scene",
    keeps: `${PLOTS_FOLDER}*.png`,
  },
};

/** The notebook that this task runs, if its program is one. */
export function notebookOf({ main, sources }: Task): string | undefined {
  const program = main ?? sources.find((name) => name.endsWith(".py") || isNotebook(name));
  return program !== undefined && isNotebook(program) ? program : undefined;
}
