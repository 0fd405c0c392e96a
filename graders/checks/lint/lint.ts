import { posix } from "node:path";
import { hashTree } from "../../files/hash.ts";
import { shorten } from "../../languages/building.ts";
import { commandLaunch } from "../../languages/command.ts";
import { killedFromOutside, mayHaveBeenKilled, wasKilled } from "../../languages/ending.ts";
import { faulted, runProcess } from "../../languages/process.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { ActionOf, Check } from "../../model/check.ts";
import type { Json } from "../../model/data.ts";
import { GraderError } from "../../model/errors.ts";
import { type Fault, NOTHING_OBSERVED, type Observation } from "../../model/observation.ts";
import type { Finding, Verdict } from "../../model/result.ts";
import { counted } from "../../model/wording.ts";
import { withoutBoxPaths } from "../../sandbox/paths.ts";
import { toolsForCommand } from "../invocation.ts";
import type { Kind } from "../kind.ts";
import { bounded, faultVerdict, PASSED } from "../verdict.ts";
import { filesToLint, withoutSuppressions } from "./files.ts";
import { findingsIn, isSyntaxError, ruleOf } from "./findings.ts";

type Lint = ActionOf<"lint">;

const MOST_SHOWN = 200;
const LOOKS_LIKE_A_PLACE = /\d+:\d+|[:(]\d+|\bline\W{1,3}\d+/i;
const CRASH = /^(Traceback \(most recent call last\)|Exception in thread|panic: |Segmentation fault)/m;

/**
 * The observation has two values: the findings, and a hash of the code, so that a decision on one student's answer
 * covers no other. What the linter printed is not kept as output, since it is not the student's program's.
 */
export const lint: Kind<Lint> = {
  needs: ({ command }, assignment) => toolsForCommand(command, assignment),
  inputs: ({ price: _price, cap: _cap, perRule: _perRule, ...rest }) => rest,
  async observe(action, stage) {
    const { own, staff, absent } = filesToLint(action, stage);
    if (absent !== undefined) return faulted({ cause: "missing", reason: `${absent} is missing.` });
    const names = [...own.keys()];
    // Only these files are there, so a student's settings for the linter have no say.
    const folder = new Map([...staff, ...withoutSuppressions(own, action)]);
    const { context } = stage;
    const args = names.map((name) => `./${name}`);
    const launch = commandLaunch(context, action.command, {
      args,
      files: folder,
      limits: context.toolchain.buildLimits,
    });
    if ("cause" in launch) throw new GraderError(`${action.name} could not be started. ${launch.reason}`);
    const { observation } = await runProcess(context.sandbox, { launch, builds: true }, "");
    if (wasKilled(observation) || mayHaveBeenKilled(observation)) throw killedFromOutside("build");
    const log = withoutBoxPaths(`${observation.stdout}\n${observation.stderr}`).trim();
    const all = findingsIn(log, [...folder.keys()], action.pattern);
    const findings = all.filter(({ file }) => own.has(file));
    const fault = faultOf(action, observation, log, all, names);
    const values = [(fault ? [] : findings) as unknown as Json, hashTree(own)].map((value) => ({ value }));
    return { ...NOTHING_OBSERVED, values, ...(fault && { fault }) };
  },
  judge({ check, observation: { fault, values }, assignment }) {
    if (fault !== undefined) return { ...faultVerdict(fault), ...(fault.doubtful && REVIEW) };
    const findings = (values[0]?.value ?? []) as unknown as readonly Finding[];
    const worth = worthOf(check, assignment);
    const cap = Math.min(check.action.cap ?? worth, worth);
    const cost = Math.min(costOf(findings, check.action, cap), cap);
    const [first] = findings;
    if (first === undefined) return PASSED;
    const shown = findings.slice(0, MOST_SHOWN);
    return {
      status: "failed",
      cause: "requirement-unmet",
      reason: `${check.action.name} reports ${counted(findings.length, "finding")}.`,
      ...(cost < worth && { credit: { earned: worth - cost, outOf: worth } }),
      findings: shown,
      location: { file: first.file, line: first.line },
      detailTitle: "Findings",
      detail: bounded(shown.map(({ file, line, message }) => `${file}:${line}: ${message}`).join("\n")),
      advice: worth > 0 ? priceInWords(check.action, cap) : undefined,
    };
  },
};

const REVIEW: Pick<Verdict, "status" | "cause"> = { status: "review", cause: undefined };

/** No findings is a pass, so a run counts only if all signs say that the linter read the code to its end. */
function faultOf(
  { name, statuses, finished }: Lint,
  { fault, exit }: Observation,
  log: string,
  findings: readonly Finding[],
  files: readonly string[],
): Fault | undefined {
  const doubt = (reason: string): Fault => ({ cause: "crash", reason, detail: shorten(log), doubtful: true });
  if (fault !== undefined) return { ...fault, reason: fault.reason.replace("The program", name), doubtful: true };
  const unreadable = doubt(`${name} could not read the code to its end, so staff will look at it.`);
  if (findings.some(isSyntaxError)) return unreadable;
  const namesAFile = files.some((file) => log.includes(posix.basename(file)));
  const mayBeFindings = exit !== null && (statuses?.includes(exit) ?? true) && findings.length > 0;
  const hasEnded = finished === undefined ? !CRASH.test(log) : log.includes(finished);
  const isCommandMissing = finished === undefined && (exit === 126 || exit === 127);
  if (hasEnded && mayBeFindings && !isCommandMissing) return undefined;
  if (hasEnded && namesAFile && LOOKS_LIKE_A_PLACE.test(log) && findings.length === 0)
    throw new GraderError(`${name} printed findings that cannot be read. Give the check a "pattern".\n${shorten(log)}`);
  if (hasEnded && exit === 0) return undefined;
  if (namesAFile && !isCommandMissing) return unreadable;
  throw new GraderError(`${name} failed, with exit status ${exit}.\n${shorten(log)}`);
}

/** The points of its rubric line that the check stands for. */
function worthOf({ key, weight }: Check, { rubric }: Assignment): number {
  const line = rubric.find(({ checks }) => checks.some((check) => check.key === key));
  if (line === undefined) throw new GraderError(`${key} is in no rubric line.`);
  return (line.points * weight) / [...line.checks, ...line.withheld].reduce((sum, check) => sum + check.weight, 0);
}

function costOf(findings: readonly Finding[], { price, perRule = findings.length }: Lint, cap: number): number {
  const counts = new Map<string, number>();
  for (const rule of findings.map(ruleOf)) counts.set(rule, Math.min((counts.get(rule) ?? 0) + 1, perRule));
  const charged = [...counts.values()].reduce((sum, count) => sum + count, 0);
  return Number((charged * (price ?? cap)).toFixed(9));
}

function priceInWords({ price, perRule }: Lint, cap: number): string {
  const points = (amount: number): string => counted(Number(amount.toFixed(2)), "point");
  if (price === undefined) return `Any finding costs ${points(cap)}.`;
  const repeats = perRule === undefined ? "" : ` A rule is charged at most ${counted(perRule, "time")}.`;
  return `Each finding costs ${points(price)}, up to ${points(cap)} in all.${repeats}`;
}
