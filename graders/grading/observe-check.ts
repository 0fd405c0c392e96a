import { setTimeout as sleep } from "node:timers/promises";
import type { Stage } from "../checks/kind.ts";
import { kindOf } from "../checks/kinds.ts";
import { LARGEST_TEXT_BLOB } from "../files/blobs.ts";
import { asBuffer } from "../files/text.ts";
import { killedFromOutside, mayHaveBeenKilled, wasKilled } from "../languages/ending.ts";
import type { Check } from "../model/check.ts";
import { codeOf, MachineError } from "../model/errors.ts";
import { type Observation, withinObservation } from "../model/observation.ts";
import { thisPlatform } from "../sandbox/platform.ts";
import { outOfMemoryKills } from "../sandbox/shortages.ts";
import type { Gate } from "./gate.ts";

const TRIES = 3;
/** Milliseconds for a shortage to pass. */
const PAUSE = 200;
/** The system errors of a machine that is out of disk, processes, memory or descriptors. */
const SHORTAGES = ["ENOSPC", "EDQUOT", "EAGAIN", "ENOMEM", "EMFILE", "ENFILE"];
/** Words without which a program has no ordinary way to send a signal. */
const SENDS_SIGNALS =
  /(?<![a-z])[pt]?kill(?!e[dr]|ing|s\b)|SIG(KILL|TERM|HUP)|\b(raise(_signal)?|destroy(Forcibly)?|terminate)\s*\(/i;

/** Observes a check. What the machine may have caused is tried again, and is thrown if it is not the program's own. */
export async function observeOn(check: Check, stage: Stage, gate: Gate): Promise<Observation> {
  let kills = 0;
  let memoryRanOut = false;
  const once = async (): Promise<Observation> => {
    const before = outOfMemoryKills();
    const observation = await kindOf(check.action).observe(check.action, stage);
    memoryRanOut = outOfMemoryKills() > before;
    if (anyPart(observation, wasKilled)) kills++;
    return observation;
  };
  const needsRerun = (observation: Observation, isFirst: boolean, hadCompany: boolean): boolean => {
    if (anyPart(observation, wasKilled) || memoryRanOut) return true;
    // Only Linux shows exactly whether a program slept or was held up.
    const mayBeLoad = hadCompany || thisPlatform() !== "linux";
    return isFirst && anyPart(observation, (part) => mayHaveBeenKilled(part) || (mayBeLoad && !!part.fault?.wallClock));
  };
  const observation = await retrying(gate, once, needsRerun);
  const killed = anyPart(observation, (part) => wasKilled(part) || (memoryRanOut && mayHaveBeenKilled(part)));
  // Nothing tells who sent a signal. It is the program's own if it comes every time, and the code can send one.
  if (killed && (kills < TRIES || memoryRanOut || !canSendSignals(check, stage))) throw killedFromOutside("program");
  return observation;
}

/** Runs `work`, and again with nothing else running after a fault of the machine, or while `needsRerun` asks for it. */
export async function retrying<T>(
  gate: Gate,
  work: () => Promise<T>,
  needsRerun?: (value: T, isFirst: boolean, hadCompany: boolean) => boolean,
): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      const { value, hadCompany } =
        tries === 1 ? await gate.together(work) : { value: await gate.alone(work), hadCompany: false };
      if (tries === TRIES || !needsRerun?.(value, tries === 1, hadCompany)) return value;
    } catch (error) {
      if (tries === TRIES || !(error instanceof MachineError || SHORTAGES.includes(codeOf(error) ?? ""))) throw error;
      await sleep(PAUSE);
    }
  }
}

function anyPart(observation: Observation, holds: (part: Observation) => boolean): boolean {
  return withinObservation(observation).some(holds);
}

function canSendSignals({ action }: Check, { task }: Stage): boolean {
  const { files: all, staffFiles } = task({ kind: "main", args: [] });
  const files = [...all].flatMap(([name, bytes]) =>
    staffFiles.has(name) && bytes.length > LARGEST_TEXT_BLOB ? [] : [bytes],
  );
  const texts = [JSON.stringify(action), ...files.map((bytes) => asBuffer(bytes).toString("latin1"))];
  return texts.some((text) => SENDS_SIGNALS.test(text));
}
