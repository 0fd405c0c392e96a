// The public API, described in docs/api.md. What is exported here keeps working in every later release.

export { type CheckOptions, type OpenAssignment, type OpenOptions, openAssignment } from "./api.ts";
export type { Reveal } from "./model/assignment.ts";
export type { Json, Location, SandboxLevel } from "./model/data.ts";
export { GraderError, UsageError } from "./model/errors.ts";
export type { Cause, Fault, Observation, SecondOpinion, Shown, Trouble, Turn } from "./model/observation.ts";
export type {
  Adjustment,
  CheckResult,
  Commit,
  Environment,
  LineResult,
  Result,
  State,
  Status,
} from "./model/result.ts";
export type {
  Conversation,
  Generate,
  Judge,
  Play,
  Program,
  Random,
  Reply,
  ScriptRun,
  ScriptVerdict,
} from "./model/script.ts";
export { forStudent } from "./reports/redact.ts";
