import type { Stage } from "../checks/kind.ts";
import { kindOf } from "../checks/kinds.ts";
import { withStaffFiles } from "../checks/staff-files.ts";
import { ownSecrets, thisBuild } from "../files/installation.ts";
import type { MissingTool, Runtime, RuntimeContext } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import { findTools } from "../languages/tools.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import type { SandboxLevel } from "../model/data.ts";
import { GraderError, messageOf } from "../model/errors.ts";
import type { Observation, Observations, Observed } from "../model/observation.ts";
import { type Environment, NOT_CHOSEN } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { openSandbox } from "../sandbox/open.ts";
import type { SandboxOptions } from "../sandbox/sandbox.ts";
import { Gate } from "./gate.ts";
import { observationHasher } from "./identity.ts";
import { observeOn } from "./observe-check.ts";
import { scenesOf, stagesOf } from "./stage.ts";

export interface ObserveOptions {
  /** Check keys, in the order in which to run them, though public ones always go first. The rest are skipped. */
  readonly only?: readonly string[];
  /** Earlier observations, which are not made again. */
  readonly known?: (hash: string) => Observation | undefined;
  /** Asked before each check runs, with what has been observed so far. One that is not wanted is skipped. */
  readonly isWanted?: (check: Check, observed: Observations) => Promise<boolean>;
}

/** Observes submissions of one assignment, any number at a time. */
export interface Grader {
  readonly assignment: Assignment;
  readonly environment: Environment;
  /** The checks that need one of these are skipped. */
  readonly missing: readonly MissingTool[];
  observe(work: Work, options?: ObserveOptions): Promise<Observations>;
  close(): Promise<void>;
}

interface Plan {
  readonly check: Check;
  readonly hashOf: (work: Work) => string;
  readonly lacks?: MissingTool;
}

interface Due {
  readonly check: Check;
  readonly hash: string;
}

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
  const needs = (check: Check): readonly string[] => kindOf(check.action).needs(check.action, assignment);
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
  const plans = checksOf(assignment).map(
    (check): Plan => ({
      check,
      hashOf: observationHasher(assignment, check, conditions),
      lacks: missing.find(({ name }) => needs(check).includes(name)),
    }),
  );
  const gate = new Gate();
  let runtime: Promise<Runtime> | undefined;

  async function observe(work: Work, { only, known, isWanted }: ObserveOptions = {}): Promise<Observations> {
    const observed: Record<string, Observed> = {};
    const due: Due[] = [];
    for (const plan of plans) {
      const hash = plan.hashOf(work);
      const reason = whySkipped(plan, only);
      const observation = reason === undefined ? known?.(hash) : undefined;
      observed[plan.check.key] =
        observation === undefined
          ? { kind: "skipped", reason: reason ?? "Not needed." }
          : { kind: "observed", hash, observation };
      if (reason === undefined && observation === undefined) due.push({ check: plan.check, hash });
    }
    if (due.length === 0) return observed;
    runtime ??= languageOf(toolchain).open(context);
    const runner = (await runtime).runner();
    try {
      const stageOf = stagesOf(assignment, work, runner, context);
      const stagesFor = (check: Check): Stage[] => scenesOf(check, work).map(stageOf);
      const tasks = due.flatMap(({ check }) =>
        stagesFor(check).flatMap(({ task }) => (kindOf(check.action).entries?.(check.action) ?? []).map(task)),
      );
      await gate.together(async () => runner.prepare?.(tasks));
      const made = new Map<string, Observed>();
      for (const { check, hash } of inOrder(due, only)) {
        if (isWanted !== undefined && !(await isWanted(check, observed))) continue;
        const one = made.get(hash) ?? (await observeCheck(check, hash, stagesFor(check), gate));
        made.set(hash, one);
        observed[check.key] = one;
      }
      return observed;
    } finally {
      await runner.close();
    }
  }

  return {
    assignment,
    environment: { goldstar: thisBuild().version, sandbox: sandbox.level, tools: versions },
    missing,
    observe,
    async close(): Promise<void> {
      await runtime?.then(
        (open) => open.close(),
        () => undefined,
      );
      await sandbox.close();
    },
  };
}

/** Public checks run first: nothing hidden may enter a process that will still serve a public one. */
function inOrder(due: readonly Due[], only: readonly string[] = []): Due[] {
  return due.toSorted(
    ({ check: a }, { check: b }) => Number(a.hidden) - Number(b.hidden) || only.indexOf(a.key) - only.indexOf(b.key),
  );
}

function whySkipped({ check, lacks }: Plan, only: ObserveOptions["only"]): string | undefined {
  if (only !== undefined && !only.includes(check.key)) return NOT_CHOSEN;
  return lacks && describeMissing(lacks);
}

/** A second try is made even after a pass, since an observation must not depend on what is expected. */
async function observeCheck(check: Check, hash: string, stages: readonly Stage[], gate: Gate): Promise<Observed> {
  const [own, helped] = stages as readonly [Stage, Stage?];
  try {
    const first = await observeOn(check, own, gate);
    return {
      kind: "observed",
      hash,
      observation: helped ? { ...first, secondTry: await observeOn(check, helped, gate) } : first,
    };
  } catch (error) {
    return { kind: "error", reason: messageOf(error) };
  }
}
