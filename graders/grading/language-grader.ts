import { withStaffFiles } from "../checks/staff-files.ts";
import { toolsNeededBy } from "../checks/tools.ts";
import { thisBuild } from "../files/installation.ts";
import type { MissingTool, Runtime, RuntimeContext } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import type { FoundTools } from "../languages/tools.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Observations } from "../model/observation.ts";
import type { Work } from "../model/work.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { ObservationSource } from "./attempts.ts";
import type { Gate } from "./gate.ts";
import { observationHasher } from "./identity.ts";
import { type ObserveOptions, observeWork } from "./observe-work.ts";
import { Runners } from "./runners.ts";
import type { ValidatorRunners } from "./validator-runners.ts";

/** What all the languages of one assignment share. */
export interface SharedByLanguages {
  readonly sandbox: Sandbox;
  readonly jobs: number;
  readonly gate: Gate;
  readonly validators: ValidatorRunners;
  /** What a check is when a tool that it needs is missing. */
  readonly lacking: "skipped" | "error";
}

export type Observe = (work: Work, options?: ObserveOptions) => Promise<Observations>;

/** Observes work in one language. Its runtime starts when the first such work comes. */
export interface LanguageGrader {
  /** For the assignment that it was made for, or one that differs only in its checks or limits. */
  observerOf(assignment: Assignment): Observe;
  close(): Promise<void>;
}

export function describeMissing({ problem, fix }: MissingTool): string {
  return `${problem}. To install it: ${fix}`;
}

export function versionsOf(tools: FoundTools["found"]): Record<string, string> {
  return Object.fromEntries([...tools].map(([name, tool]) => [name, tool.version]));
}

export function languageGrader(
  { toolchain, blobs }: Assignment,
  { found: tools, missing }: FoundTools,
  { sandbox, jobs, gate, validators, lacking: kind }: SharedByLanguages,
): LanguageGrader {
  const libraries = withStaffFiles(new Map(), toolchain.libraries, blobs).files;
  const context: RuntimeContext = { toolchain, libraries, sandbox, tools, jobs };
  const conditions = { build: thisBuild().hash, sandbox: sandbox.level, tools: versionsOf(tools) };
  let runtime: Promise<Runtime> | undefined;
  const open = (): Promise<Runtime> => (runtime ??= languageOf(toolchain).open(context));

  function observerOf(assignment: Assignment): Observe {
    const checks = checksOf(assignment);
    const hashOf = observationHasher(assignment, conditions);
    const lacking = new Map(
      checks.flatMap((check) => {
        const tool = missing.find(({ name }) => toolsNeededBy(check, assignment).includes(name));
        return tool === undefined ? [] : [[check.key, describeMissing(tool)] as const];
      }),
    );
    return async (work, options = {}) => {
      const { known = () => undefined, only: asked = checks.map(({ key }) => key) } = options;
      const only = asked.filter((key) => !lacking.has(key));
      const due = checks.filter((check) => only.includes(check.key) && !known(hashOf(check, work)));
      const runners = new Runners({ assignment, context, gate, validators, open }, work, due);
      try {
        const make: ObservationSource["make"] = (check, attempt) => runners.observe(check, attempt);
        const observed = { ...(await observeWork({ assignment, hashOf, known, make }, work, { ...options, only })) };
        for (const [key, reason] of lacking) if (asked.includes(key)) observed[key] = { kind, reason };
        return observed;
      } finally {
        await runners.close();
      }
    };
  }

  return {
    observerOf,
    close: async () =>
      runtime?.then(
        (opened) => opened.close(),
        () => undefined,
      ),
  };
}
