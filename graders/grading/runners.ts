import type { Stage } from "../checks/kind.ts";
import { kindOf } from "../checks/kinds.ts";
import { isInteractive } from "../checks/validated.ts";
import type { Runner, Runtime, RuntimeContext, Task } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Check, Scene } from "../model/check.ts";
import type { ProgramChoice } from "../model/data.ts";
import type { Observation } from "../model/observation.ts";
import type { Work } from "../model/work.ts";
import type { Attempt } from "./attempts.ts";
import type { Gate } from "./gate.ts";
import { observeOn, retrying } from "./observe-check.ts";
import { secondTryScene, stagesOf } from "./stage.ts";
import { withToolchainDoubt } from "./toolchain-doubt.ts";
import type { ValidatorRunners } from "./validator-runners.ts";

/** What all the submissions of one assignment run on. */
export interface SharedRuntime {
  readonly assignment: Assignment;
  readonly context: RuntimeContext;
  readonly gate: Gate;
  readonly validators: ValidatorRunners;
  open(): Promise<Runtime>;
}

/** One submission's runners, for Goldstar's own route and the plain one. Neither is opened until it is needed. */
export class Runners {
  readonly #shared: SharedRuntime;
  readonly #work: Work;
  readonly #due: readonly Check[];
  readonly #stages = new Map<Runner, Map<Work, (scene: Scene) => Stage>>();
  #own: Promise<Runner> | undefined;
  #plain: Runner | undefined;

  /** `due` lists the checks that are known to be coming, for a language that compiles them faster together. */
  constructor(shared: SharedRuntime, work: Work, due: readonly Check[]) {
    this.#shared = shared;
    this.#work = work;
    this.#due = due;
  }

  async observe(check: Check, { work, plain, patient, secondTry, answerInDoubt }: Attempt): Promise<Observation> {
    const { gate } = this.#shared;
    const runner = plain || isInteractive(check.action) ? await this.#plainRunner(check) : await this.#ownRunner();
    const stage = this.#stageOf(runner, work, (secondTry && secondTryScene(check, work)) || check.scene);
    if (plain || secondTry) await retrying(gate, async () => runner.prepare?.(tasksOf(check, stage)));
    const task: Stage["task"] = (entry) => ({ ...stage.task(entry), patient, answerInDoubt });
    const observation = await observeOn(check, { ...stage, task }, gate);
    if (work.program === undefined) return observation;
    const { build, command } = this.#shared.assignment.toolchain;
    const seen = (build ?? command) === undefined ? observation : withToolchainDoubt(observation, work);
    return { ...seen, program: this.#programOf(work.program, check) };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#stages.keys()].map((runner) => runner.close()));
  }

  #programOf({ language, main }: ProgramChoice, { scene }: Check): ProgramChoice {
    const { mainOf = (file: string) => file } = languageOf(this.#shared.assignment.toolchain);
    return { language, main: scene.main ?? (main && mainOf(main)) };
  }

  #ownRunner(): Promise<Runner> {
    this.#own ??= this.#shared.open().then(async (runtime) => {
      const runner = runtime.runner();
      const tasks = this.#due.flatMap((check) => tasksOf(check, this.#stageOf(runner, this.#work, check.scene)));
      await retrying(this.#shared.gate, async () => runner.prepare?.(tasks));
      return runner;
    });
    return this.#own;
  }

  /** A syntax tree knows less than a compiler, so declarations are never read from one as a second opinion. */
  async #plainRunner({ action }: Check): Promise<Runner> {
    if (action.kind === "structure") return this.#ownRunner();
    const runtime = await this.#shared.open();
    this.#plain ??= runtime.plainRunner?.() ?? runtime.runner();
    return this.#plain;
  }

  #stageOf(runner: Runner, work: Work, scene: Scene): Stage {
    const { assignment, context, validators } = this.#shared;
    const byWork = this.#stages.get(runner) ?? new Map<Work, (scene: Scene) => Stage>();
    const stageOf = byWork.get(work) ?? stagesOf(assignment, work, runner, context, validators);
    this.#stages.set(runner, byWork.set(work, stageOf));
    return stageOf(scene);
  }
}

function tasksOf({ action, hidden }: Check, { task }: Stage): Task[] {
  return (kindOf(action).entries?.(action) ?? []).map((entry) => ({ ...task(entry), hidden }));
}
