import { setTimeout as sleep } from "node:timers/promises";
import type { PipedProgram } from "../languages/language.ts";
import type { Text } from "../model/data.ts";
import type { Observation, Turn } from "../model/observation.ts";
import { ACCEPTED, REJECTED } from "./validator-program.ts";
import { bounded } from "./verdict.ts";

export interface Interaction {
  readonly program: Observation;
  /** Undefined if the program failed before the validator could rule. */
  readonly validator?: Observation;
}

const TURNS_KEPT = 60;
const TURN_LENGTH = 2000;
/** Milliseconds. A program that was answered this shortly before its wall clock ran out had not hung. */
const STILL_TALKING = 1000;
/** Milliseconds for the validator to read what a failed program left. One that never waited may have left megabytes. */
const TIME_TO_CATCH_UP = 3000;

/**
 * Gives each one's output to the other, until both have ended. Which of them ends first depends on the machine, so
 * that never decides: a validator that rejects what the program printed wins over any later failure of the program,
 * and a program that fails is never judged on what the validator makes of the silence that follows.
 */
export async function interact(
  program: PipedProgram,
  validator: PipedProgram,
  hasFailed: (run: Observation) => boolean,
): Promise<Interaction> {
  const transcript = new Transcript();
  let answeredAt = Number.NEGATIVE_INFINITY;
  const printing = relay(program, validator, (text) => transcript.printed(text));
  const answering = relay(validator, program, (text) => {
    answeredAt = performance.now();
    transcript.answered(text);
  });
  try {
    const first = await Promise.race([printing.then(() => program), answering.then(() => validator)]);
    if (first === validator && (await validator.finish()).exit === ACCEPTED) {
      program.endInput();
      await printing;
    }
    const endedAt = performance.now();
    const run = await program.finish();
    const state = first === program && hasFailed(run) ? await catchUp(validator) : "ends";
    if (state === "ends") {
      validator.endInput();
      await answering;
    }
    const ruled = await validator.finish();
    // The program's wall clock also runs while the validator thinks.
    const wasThinking = state === "busy" || answeredAt > endedAt - STILL_TALKING;
    const wasKeptWaiting = run.fault?.wallClock && wasThinking && ruled.exit !== REJECTED;
    const fault = run.fault && wasKeptWaiting ? { fault: { ...run.fault, doubtful: true } } : {};
    return {
      program: { ...run, ...fault, turns: transcript.turns() },
      validator: state === "ends" ? ruled : undefined,
    };
  } finally {
    await Promise.allSettled([program.finish(), validator.finish(), printing, answering]);
  }
}

function catchUp(validator: PipedProgram): Promise<"ends" | "waits" | "busy"> {
  return Promise.race([
    validator.waitsForInput().then((waits) => (waits ? "waits" : "ends")),
    sleep(TIME_TO_CATCH_UP, "busy" as const, { ref: false }),
  ]);
}

async function relay(from: PipedProgram, to: PipedProgram, note: (text: Text) => void): Promise<void> {
  for (let text = await from.read(); text !== undefined; text = await from.read()) {
    note(text);
    to.write(text);
  }
}

/** The last turns, however the text was cut up on its way. */
class Transcript {
  readonly #turns: { sent?: Text; reply: Text }[] = [{ reply: "" }];

  printed(text: Text): void {
    const last = this.#turns.at(-1);
    if (last) last.reply = bounded(last.reply + text, TURN_LENGTH);
  }

  answered(text: Text): void {
    const last = this.#turns.at(-1);
    if (last?.sent !== undefined && last.reply === "") last.sent = bounded(last.sent + text, TURN_LENGTH);
    else if (this.#turns.push({ sent: bounded(text, TURN_LENGTH), reply: "" }) > TURNS_KEPT) this.#turns.shift();
  }

  turns(): Turn[] {
    return this.#turns.map(({ sent, reply }) => ({
      ...(sent !== undefined && { sent: sent.replace(/\n$/, "") }),
      reply,
    }));
  }
}
