import { withStaffFiles } from "../checks/staff-files.ts";
import { toolsNeededBy } from "../checks/tools.ts";
import { ownSecrets, thisBuild } from "../files/installation.ts";
import type { MissingTool, Runtime, RuntimeContext } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import { findTools } from "../languages/tools.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import type { SandboxLevel } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import type { Observations } from "../model/observation.ts";
import type { Environment } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { openSandbox } from "../sandbox/open.ts";
import type { SandboxOptions } from "../sandbox/sandbox.ts";
import type { ObservationSource } from "./attempts.ts";
import { Gate } from "./gate.ts";
import { observationHasher } from "./identity.ts";
import { type ObserveOptions, observeWork } from "./observe-work.ts";
import { Runners, type SharedRuntime } from "./runners.ts";

/** Observes submissions of one assignment, any number at a time. */
export interface Grader {
  readonly assignment: Assignment;
  readonly environment: Environment;
  /** The checks that need one of these are skipped. */
  readonly missing: readonly MissingTool[];
  observe(work: Work, options?: ObserveOptions): Promise<Observations>;
  /** For other checks or limits, with the same toolchain and tools. It starts nothing, and is closed with this one. */
  varied(assignment: Assignment): Observer;
  close(): Promise<void>;
}

export type Observer = Pick<Grader, "assignment" | "environment" | "observe">;

/** For work that means nothing unless every check can run. */
export async function openWholeGrader(assignment: Assignment, options: SandboxOptions): Promise<Grader> {
  const grader = await openGrader(assignment, options);
  if (grader.missing.length === 0) return grader;
  await grader.close();
  throw new GraderError(
    [...grader.missing.map(describeMissing), "Nothing was graded, and earlier results are as they were."].join("\n"),
  );
}

/** For code that is not the user's own: it runs unconfined only when that was asked for. */
export async function refuseUnconfined(grader: Grader, asked: SandboxLevel | undefined): Promise<Grader> {
  if (grader.environment.sandbox !== "none" || asked === "none") return grader;
  await grader.close();
  throw new GraderError(
    "This machine offers no sandbox, so students' programs could read the goldens and change your files. " +
      'Run "goldstar doctor" to see how to get one, or add --no-sandbox to grade without.',
  );
}

export function describeMissing({ problem, fix }: MissingTool): string {
  return `${problem}. To install it: ${fix}`;
}

export async function openGrader(assignment: Assignment, options: SandboxOptions): Promise<Grader> {
  const { toolchain, blobs } = assignment;
  const needs = (check: Check): readonly string[] => toolsNeededBy(check, assignment);
  const [{ found: tools, missing }, sandbox] = await Promise.all([
    findTools([...new Set(checksOf(assignment).flatMap(needs))], toolchain),
    openSandbox({ ...options, secret: [...options.secret, ownSecrets()] }),
  ]);
  const context: RuntimeContext = {
    toolchain,
    libraries: withStaffFiles(new Map(), toolchain.libraries, blobs).files,
    sandbox,
    tools,
    jobs: options.jobs,
  };
  const versions = Object.fromEntries([...tools].map(([name, tool]) => [name, tool.version]));
  const conditions = { build: thisBuild().hash, sandbox: sandbox.level, tools: versions };
  const environment = { goldstar: thisBuild().version, sandbox: sandbox.level, tools: versions };
  const lacking = new Map(
    checksOf(assignment).flatMap((check) => {
      const tool = missing.find(({ name }) => needs(check).includes(name));
      return tool === undefined ? [] : [[check.key, describeMissing(tool)] as const];
    }),
  );
  let runtime: Promise<Runtime> | undefined;
  const shared: SharedRuntime = {
    assignment,
    context,
    gate: new Gate(),
    open: () => (runtime ??= languageOf(toolchain).open(context)),
  };

  function varied(assignment: Assignment): Observer {
    const hashOf = observationHasher(assignment, conditions);
    return { assignment, environment, observe: (work, options = {}) => observe(assignment, hashOf, work, options) };
  }

  async function observe(
    assignment: Assignment,
    hashOf: ObservationSource["hashOf"],
    work: Work,
    options: ObserveOptions,
  ): Promise<Observations> {
    const { known = () => undefined, only: asked = checksOf(assignment).map(({ key }) => key) } = options;
    const only = asked.filter((key) => !lacking.has(key));
    const due = checksOf(assignment).filter((check) => only.includes(check.key) && !known(hashOf(check, work)));
    const runners = new Runners({ ...shared, assignment }, work, due);
    try {
      const make: ObservationSource["make"] = (check, attempt) => runners.observe(check, attempt);
      const observed = { ...(await observeWork({ assignment, hashOf, known, make }, work, { ...options, only })) };
      for (const [key, reason] of lacking) if (asked.includes(key)) observed[key] = { kind: "skipped", reason };
      return observed;
    } finally {
      await runners.close();
    }
  }

  return {
    ...varied(assignment),
    missing,
    varied,
    async close(): Promise<void> {
      await runtime?.then(
        (open) => open.close(),
        () => undefined,
      );
      await sandbox.close();
    },
  };
}
