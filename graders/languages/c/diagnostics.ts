import { GraderError } from "../../model/errors.ts";
import type { Fault } from "../../model/observation.ts";
import { shorten } from "../building.ts";
import type { Task } from "../language.ts";
import { missingFile, nearMissAdvice } from "../missing.ts";
import { functionNames, sourcesOf } from "./sources.ts";
import { STAFF_CODE } from "./staff-code.ts";

const ERROR = /^(?:\.\/)?(.{1,300}?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)/m;
/** In the words of GNU ld, lld and Apple's ld. */
const UNDEFINED = /undefined reference to [`'](\w+)'|undefined symbol: (\w+)|"_(\w+)", referenced from/;
const UNDECLARED = /(?:implicit declaration of function|undeclared function) '(\w+)'/;
const BROKEN_TOOLCHAIN =
  /unrecognized (command.line )?option|unknown argument|invalid value '.*' in '-|cannot find -l|cannot execute|cannot find \S*(crt|san)\S*|library .* not found/;

/** Undefined unless the code compiled, and something that it calls is not there. */
export function linkFault(output: string, task: Task): Fault | undefined {
  const name = ERROR.test(output) ? undefined : output.match(UNDEFINED)?.slice(1).find(Boolean);
  if (name === undefined) return undefined;
  const absent = task.sources.find((source) => source.endsWith(".c") && !task.files.has(source));
  const fault = missingFunction(name, task);
  return absent === undefined ? fault : { ...fault, advice: `It may belong in ${absent}, which is missing too.` };
}

export function compileFault(output: string, task: Task): Fault {
  const detail = shorten(tidy(output));
  const [, file, line, message = ""] = output.match(ERROR) ?? [];
  if (file === undefined) {
    if (BROKEN_TOOLCHAIN.test(output)) throw new GraderError(`The C compiler cannot do what the spec asks: ${detail}`);
    return { cause: "does-not-compile", reason: "The program does not link.", detail };
  }
  const header = message
    .match(/^(.+): No such file or directory|^'(.+)' file not found/)
    ?.slice(1)
    .find(Boolean);
  if (header !== undefined && task.sources.includes(header)) return missingFile(header, task.files);
  if (file === STAFF_CODE || file.endsWith("goldstar.h")) return mismatch(message, output, task);
  const location = task.files.has(file) && !task.staffFiles.has(file) && { location: { file, line: Number(line) } };
  return { cause: "does-not-compile", reason: `${file} does not compile.`, detail, ...location };
}

/** The student's code compiles, and the probe does not fit it. */
function mismatch(message: string, output: string, task: Task): Fault {
  const undeclared = message.match(UNDECLARED)?.[1];
  if (undeclared !== undefined) return missingFunction(undeclared, task);
  if (/declared void|incomplete type 'void'|void (value|expression)/.test(message)) {
    return { cause: "missing", reason: "A function that must return a value is declared void." };
  }
  const rest = output.slice(output.indexOf(message));
  const declared = rest.match(/^(?!<check>|.*goldstar\.h).*: note: .*\n *\d+ \| +([^{;\n]+)/m)?.[1];
  return {
    cause: "missing",
    reason: "A function or type is not declared as the assignment asks.",
    detail: message.replace(/ \[-W.*\]$/, ""),
    ...(declared && { advice: `Found ${declared.trim()}.` }),
  };
}

function missingFunction(name: string, task: Task): Fault {
  const advice = nearMissAdvice(name, functionNames(task.files, sourcesOf(task, ".c")));
  return { cause: "missing", reason: `The function ${name} is missing.`, ...(advice && { advice }) };
}

/** Leaves out the lines about Goldstar's own files, and the random names of the compiler's temporary ones. */
function tidy(output: string): string {
  return output
    .split("\n")
    .filter((line) => !line.startsWith(`In file included from ${STAFF_CODE}`) && !line.startsWith("collect2:"))
    .map((line) => line.replace(/(?<=^|[ ;])\S{1,300}\.o: ?/g, "").replace(/^\.\//, ""))
    .join("\n")
    .replaceAll("goldstar_student_main", "main")
    .replaceAll("goldstar_srand", "srand")
    .trim();
}
