import { textToBytes } from "../files/text.ts";
import type { PipedProgram, Task } from "../languages/language.ts";
import type { Validator } from "../model/check.ts";
import type { Text, Tree } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import type { Observation } from "../model/observation.ts";
import type { Stage } from "./kind.ts";
import { withStaffFiles } from "./staff-files.ts";
import { bounded } from "./verdict.ts";

/** What a validator said of one run. */
export type Ruling = {
  readonly accepted: boolean;
  /** Its message for the student, or else that for the judge. */
  readonly message: string;
  /** Of an accepted answer's points, from 0 to 1. */
  readonly share: number;
};

/** One pass of one case, as the validator gets it. */
export interface ValidatorCase {
  readonly input: Text;
  readonly answer: Text;
  /** What it wrote to its feedback folder in earlier passes. */
  readonly feedback: Observation["files"];
}

export const ACCEPTED = 42;
export const REJECTED = 43;

const [INPUT, ANSWER, FEEDBACK] = ["goldstar-case/input", "goldstar-case/answer", "goldstar-case/feedback/"];
const SHARE = "score_multiplier.txt";
const NEXT_INPUT = `${FEEDBACK}nextpass.in`;

/** Starts it in a box of its own, which the student's program cannot see. With no `stdin`, its input is a pipe. */
export async function startValidator(
  validator: Validator,
  { input, answer, feedback }: ValidatorCase,
  stage: Stage,
  stdin?: Text,
): Promise<PipedProgram> {
  const { files } = withStaffFiles(new Map(), validator.files, stage.blobs);
  const task: Task = {
    entry: { kind: "main", args: [INPUT, ANSWER, FEEDBACK, ...validator.args] },
    files,
    staffFiles: new Set(),
    sources: [...files.keys()],
    main: validator.main,
    definitionsOnly: false,
    limits: validator.limits,
  };
  const texts = { ...feedback, [INPUT]: input, [ANSWER]: answer, [`${FEEDBACK}.keep`]: "" };
  const data: Tree = new Map(Object.entries(texts).map(([name, text]) => [name, textToBytes(text)]));
  const started = await (await stage.validatorRunner(validator)).connect?.(task, { data, stdin });
  if (started === undefined) throw new GraderError(`A validator cannot be written in ${validator.toolchain.language}.`);
  if ("finish" in started) return started;
  throw failure(started);
}

/** Anything but a clear yes or no is the validator's own failure, and is thrown: it must never become a grade. */
export function rulingOf(ended: Observation, { outOf }: Validator, earlier: ValidatorCase["feedback"]): Ruling {
  if (ended.fault !== undefined || (ended.exit !== ACCEPTED && ended.exit !== REJECTED)) throw failure(ended);
  const read = (name: string): string => (ended.files[FEEDBACK + name] ?? earlier[FEEDBACK + name] ?? "").trim();
  const message = bounded(read("teammessage.txt") || read("judgemessage.txt"), 2000);
  const [name, most = 0] = read(SHARE) ? [SHARE, 1] : ["score.txt", outOf];
  if (ended.exit === REJECTED) return { accepted: false, message, share: 0 };
  if (read(name) === "" || most === 0) return { accepted: true, message, share: 1 };
  const share = Number(read(name)) / most;
  if (share >= 0 && share <= 1 + 1e-9) return { accepted: true, message, share: Math.min(share, 1) };
  throw new GraderError(`The validator wrote "${bounded(read(name), 40)}" to ${name}, which is not from 0 to ${most}.`);
}

/** The case's next pass, if the validator asks for one. */
export function nextPass(ended: Observation, last: ValidatorCase): ValidatorCase | undefined {
  const { [NEXT_INPUT]: input, ...written } = ended.files;
  const kept = Object.entries(written).filter(([name]) => name.startsWith(FEEDBACK));
  return input === undefined
    ? undefined
    : { ...last, input, feedback: { ...last.feedback, ...Object.fromEntries(kept) } };
}

/** Its error output may quote a hidden answer, so only a build's complaint is passed on. */
function failure({ fault, crash, exit }: Observation): GraderError {
  const ending = `It ended with exit status ${exit}, and not with ${ACCEPTED} (right) or ${REJECTED} (wrong).`;
  const reason = fault?.reason.replace("The program", "It") ?? ending;
  const place = crash?.location && ` It crashed at ${crash.location.file}:${crash.location.line}.`;
  const isBuild = fault?.cause === "does-not-compile" || fault?.cause === "build-failed";
  const detail = isBuild && fault.detail ? `\n${bounded(fault.detail, 1000)}` : "";
  return new GraderError(`The validator failed, which is no fault of the student's. ${reason}${place ?? ""}${detail}`);
}
