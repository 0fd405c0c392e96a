import type { Location } from "../../model/data.ts";
import type { Fault, Observation } from "../../model/observation.ts";
import { ENDLESS_RECURSION, endedEarly, limitFault } from "../ending.ts";
import type { Task } from "../language.ts";

const ADDRESS_REPORT = /^(?:AddressSanitizer:DEADLYSIGNAL\n)?(?:=+\n)?==\d+==ERROR: AddressSanitizer: ([\w-]+)/m;
const UNDEFINED_REPORT = /^(?:\.\/)?(.{1,300}?):(\d+):\d+: runtime error: (.*)/m;
const FRAME = /^ +#\d+ 0x[0-9a-f]+ in (\S+) (.+?):(\d+)/;

const FINDINGS: Readonly<Record<string, string>> = {
  "heap-buffer-overflow": "went outside a block from malloc",
  "stack-buffer-overflow": "went outside a local array",
  "global-buffer-overflow": "went outside a global array",
  "heap-use-after-free": "used memory after freeing it",
  "stack-use-after-return": "used a local variable after its function returned",
  "stack-use-after-scope": "used a local variable after its block ended",
  "stack-overflow": "ran out of stack",
  attempting: "freed memory twice, or freed what malloc never gave",
  SEGV: "crashed with a segmentation fault",
  FPE: "crashed with an arithmetic error",
};

/** `report` holds the words that goldstar.c left: `end`, `memory` or `stack`. */
export function explainRun(observation: Observation, report: string, task: Task, sanitized: boolean): Observation {
  const { fault, exit, stderr } = observation;
  if (fault?.cause === "crash" && report.includes("memory")) {
    return { ...observation, fault: limitFault("memory", task.limits) };
  }
  if (fault?.cause === "crash" && report.includes("stack")) {
    return { ...observation, fault: { ...fault, advice: `${ENDLESS_RECURSION} A huge local array does this too.` } };
  }
  if (fault?.cause === "crash") return { ...observation, fault: { ...fault, ...failedAssertion(stderr, task) } };
  if (fault !== undefined || exit === null) return observation;
  const finding =
    sanitized && exit !== 0 ? (addressFinding(stderr, task) ?? undefinedFinding(stderr, task)) : undefined;
  // The sanitizer's own report is full of addresses and process ids, which differ from run to run.
  if (finding !== undefined) return { ...observation, stderr: stderr.slice(0, finding.at), fault: finding.fault };
  return task.entry.kind === "probe" && !report.includes("end") ? { ...observation, fault: endedEarly() } : observation;
}

interface Finding {
  /** Where the report starts in stderr. */
  readonly at: number;
  readonly fault: Fault;
}

function addressFinding(stderr: string, task: Task): Finding | undefined {
  const match = ADDRESS_REPORT.exec(stderr);
  if (match === null) return undefined;
  const kind = match[1] ?? "";
  if (/^(requested|allocator|out-of-memory)/.test(kind))
    return { at: match.index, fault: limitFault("memory", task.limits) };
  // Later stacks say where the memory was allocated.
  const [firstStack = ""] = stderr.slice(match.index).split("\n\n");
  const frames = firstStack.split("\n").flatMap((text) => {
    const [, name = "", path = "", line] = text.match(FRAME) ?? [];
    const location = ownLocation(path, line, task);
    return location === undefined ? [] : [{ location, name: name.replace("goldstar_student_", "") }];
  });
  const lines = new Set(frames.map(({ location, name }) => `  at ${location.file}:${location.line}, in ${name}`));
  const fault: Fault = {
    cause: "crash",
    reason: `The program ${Object.hasOwn(FINDINGS, kind) ? FINDINGS[kind] : "misused memory"}.`,
    detail: [`AddressSanitizer: ${kind === "attempting" ? "bad free" : kind}`, ...[...lines].slice(0, 10)].join("\n"),
    ...(kind === "stack-overflow" && { advice: ENDLESS_RECURSION }),
    ...(frames[0] && { location: frames[0].location }),
  };
  return { at: match.index, fault };
}

function undefinedFinding(stderr: string, task: Task): Finding | undefined {
  const match = UNDEFINED_REPORT.exec(stderr);
  if (match === null) return undefined;
  const [, path = "", line, message = ""] = match;
  const location = ownLocation(path, line, task);
  const what = message.replace(/0x[0-9a-f]+/g, "0x...");
  const detail = location === undefined ? what : `${location.file}:${location.line}: ${what}`;
  const reason = "The program did something that C leaves undefined.";
  return { at: match.index, fault: { cause: "crash", reason, detail, ...(location && { location }) } };
}

function failedAssertion(stderr: string, task: Task): Pick<Fault, "detail" | "location"> {
  const [, path = "", line, assertion] = stderr.slice(-2000).match(/: (\S+):(\d+): \w+: (Assertion .* failed)/) ?? [];
  const location = ownLocation(path, line, task);
  return location === undefined ? {} : { detail: `${location.file}:${location.line}: ${assertion}`, location };
}

/** The compiler may have recorded the file under the path of its own box. */
function ownLocation(path: string, line: string | undefined, task: Task): Location | undefined {
  const file = [...task.files.keys()]
    .filter((name) => path === name || path.endsWith(`/${name}`))
    .sort((a, b) => b.length - a.length)[0];
  return file === undefined || task.staffFiles.has(file) ? undefined : { file, line: Number(line) };
}
