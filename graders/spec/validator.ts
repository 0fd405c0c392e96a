import { basename, extname, join } from "node:path";
import { bytesOfBlob } from "../files/blobs.ts";
import { isFile } from "../files/disk.ts";
import { bytesToText } from "../files/text.ts";
import { LANGUAGES, languageOf } from "../languages/table.ts";
import type { Action, ActionOf, Expect, Validator } from "../model/check.ts";
import type { Limits } from "../model/data.ts";
import { mainFilesAmong } from "../submissions/main-file.ts";
import type { SpecContext } from "./context.ts";
import { staffFilesOf } from "./fixtures.ts";
import { BUILD_LIMITS, limitsOf, type ValidatorSetting } from "./settings.ts";
import { toolchainOf } from "./toolchain.ts";

const LIMITS: Limits = { ...BUILD_LIMITS, memory: 2 ** 31, output: 2 ** 26 };

/** A thousand cases may share one validator, whose files are read once. */
const known = new WeakMap<ValidatorSetting, Validator | undefined>();

/** A `run` that the validator judges. The text that the check expects of stdout becomes the validator's answer. */
export function withValidator(
  context: SpecContext,
  setting: ValidatorSetting,
  action: Action,
  { stdout, ...others }: Expect,
): { action: Action; expect: Expect } | undefined {
  if (!known.has(setting)) known.set(setting, validatorOf(context, setting));
  const validator = known.get(setting);
  if (validator === undefined) return undefined;
  const isAnswer = stdout?.kind === "equals" || stdout?.kind === "golden";
  const answer = stdout?.kind === "equals" ? stdout.text : validator.interactive ? "" : undefined;
  const mayFail = others.exit !== undefined && others.exit !== 0;
  const validated = (one: Action): Action =>
    one.kind === "run" ? { ...withWholeInput(context, one), kind: "validated", validator, answer, mayFail } : one;
  return {
    action: action.kind === "generated" ? { ...action, cases: action.cases.map(validated) } : validated(action),
    expect: isAnswer ? others : { stdout, ...others },
  };
}

function validatorOf(context: SpecContext, { written, path }: ValidatorSetting): Validator | undefined {
  const { from, args = [], interactive = false, "out-of": outOf, passes = 1, main: _, limits, ...tools } = written;
  if (from === undefined) {
    if (!context.damaged(path)) context.report(path, "the validator has no program", 'Name it with "from".');
    return undefined;
  }
  const file = isFile(join(context.paths.inputs, from)) ? basename(from) : ".";
  const files = staffFilesOf(context, { file, from }, path);
  if (files.length === 0) return undefined;
  const endings = files.map((one) => extname(one.file));
  const countIn = ({ extensions }: { extensions: readonly string[] }): number =>
    endings.filter((ending) => extensions.includes(ending)).length;
  const [likeliest] = LANGUAGES.filter(countIn).sort((a, b) => countIn(b) - countIn(a));
  const language = tools.language?.toLowerCase() ?? (tools.command === undefined ? likeliest?.name : "commands");
  if (language === undefined) {
    context.report(
      path,
      `the language of the validator "${from}" is unknown`,
      'Add "command", and "build" if it is compiled.',
    );
    return undefined;
  }
  const spec = { ...tools, id: context.spec.id, language, files: [], rubric: [] };
  const toolchain = toolchainOf({ ...context, spec }, path);
  const { extensions, mainOf = (name: string) => name } = languageOf(toolchain);
  const sources = files.filter((one) => extensions.includes(extname(one.file)));
  const contents = new Map(sources.map((one) => [one.file, bytesOfBlob(context.blobs[one.blob])]));
  const [main, ...rivals] = written.main === undefined ? mainFilesAmong(contents) : [written.main];
  if (rivals.length > 0 && toolchain.command === undefined)
    context.report(path, `any of ${[main, ...rivals].join(", ")} could start the validator`, 'Name one with "main".');
  return {
    files,
    toolchain,
    main: main && mainOf(main),
    limits: limitsOf(context, LIMITS, limits, [...path, "limits"]),
    args,
    interactive,
    outOf,
    passes,
  };
}

/** A validator is given the input as text. */
function withWholeInput({ blobs }: SpecContext, { stdinBlob, ...run }: ActionOf<"run">): ActionOf<"run"> {
  return stdinBlob === undefined ? run : { ...run, stdin: bytesToText(bytesOfBlob(blobs[stdinBlob])) };
}
