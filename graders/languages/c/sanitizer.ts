import type { Fault } from "../../model/observation.ts";
import { ENDLESS_RECURSION, limitFault } from "../ending.ts";
import type { Task } from "../language.ts";
import { ownLocation, sanitizerFrames, traced } from "./frames.ts";
import type { Sources } from "./sources.ts";

const ADDRESS_REPORT = /^(?:AddressSanitizer:DEADLYSIGNAL\n)?(?:=+\n)?==\d+==ERROR: AddressSanitizer:? ([\w-]+)/m;
const UNDEFINED_REPORT = /^(?:\.\/)?(.{1,300}?):(\d+):\d+: runtime error: (.*)/m;

const FINDINGS: Readonly<Record<string, string>> = {
  "heap-buffer-overflow": "went outside a block from malloc",
  "stack-buffer-overflow": "went outside a local array",
  "global-buffer-overflow": "went outside a global array",
  "heap-use-after-free": "used memory after freeing it",
  "stack-use-after-return": "used a local variable after its function returned",
  "stack-use-after-scope": "used a local variable after its block ended",
  "stack-overflow": "ran out of stack",
  attempting: "freed memory twice, or freed what malloc never gave",
  "alloc-dealloc-mismatch": "freed memory in a way that does not match how it was allocated",
  SEGV: "crashed with a segmentation fault",
  FPE: "crashed with an arithmetic error",
};

/** Freed memory is held back, against the limit. The rest is set so that every compiler finds the same. */
const ALWAYS = "color=never:abort_on_error=0:quarantine_size_mb=16:detect_stack_use_after_return=0:allow_addr2line=1";
/** The leak checker comes with the address sanitizer, which must then let pass all that the plain library does. */
const ONLY_FOR_LEAKS = [
  "poison_heap=0:replace_str=0:replace_intrin=0:max_malloc_fill_size=0:redzone=32:allocator_may_return_null=1",
  "intercept_strlen=0:intercept_strchr=0:intercept_strndup=0",
  "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0",
];

export function sanitizerOptions(sanitize: boolean, { leaks }: Task): Record<string, string> {
  if (!sanitize && !leaks) return {};
  const counting = leaks ? "detect_leaks=1:leak_check_at_exit=0" : "detect_leaks=0";
  return {
    ASAN_OPTIONS: [ALWAYS, counting, ...(sanitize ? [] : ONLY_FOR_LEAKS)].join(":"),
    LSAN_OPTIONS: "max_leaks=20",
    UBSAN_OPTIONS: "color=never:abort_on_error=0",
    ...(sanitize && { GOLDSTAR_SANITIZED: "1" }),
  };
}

export interface Finding {
  /** Where the report starts in stderr. */
  readonly at: number;
  readonly fault: Fault;
}

export function findingIn(stderr: string, sources: Sources): Finding | undefined {
  return addressFinding(stderr, sources.task) ?? undefinedFinding(stderr, sources);
}

function addressFinding(stderr: string, task: Task): Finding | undefined {
  const match = ADDRESS_REPORT.exec(stderr);
  if (match === null) return undefined;
  const kind = match[1] ?? "";
  if (/^(requested|allocator|out-of-memory)/.test(kind))
    return { at: match.index, fault: limitFault("memory", task.limits) };
  // Later stacks say where the memory was allocated.
  const [firstStack = ""] = stderr.slice(match.index).split("\n\n");
  const fault: Fault = {
    cause: "crash",
    reason: `The program ${Object.hasOwn(FINDINGS, kind) ? FINDINGS[kind] : "misused memory"}.`,
    detail: `AddressSanitizer: ${kind === "attempting" ? "bad free" : kind}`,
    ...(kind === "stack-overflow" && { advice: ENDLESS_RECURSION }),
  };
  return { at: match.index, fault: traced(fault, sanitizerFrames(firstStack, task)) };
}

function undefinedFinding(stderr: string, { task, dialect }: Sources): Finding | undefined {
  const match = UNDEFINED_REPORT.exec(stderr);
  if (match === null) return undefined;
  const [, path = "", line, message = ""] = match;
  const location = ownLocation(path, line, task);
  const what = message.replace(/0x[0-9a-f]+/g, "0x...");
  const detail = location === undefined ? what : `${location.file}:${location.line}: ${what}`;
  const reason = `The program did something that ${dialect.title} leaves undefined.`;
  return { at: match.index, fault: { cause: "crash", reason, detail, ...(location && { location }) } };
}
