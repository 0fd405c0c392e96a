export type { Json } from "./model/data.ts";
export type { Cause, Fault, Observation, Shown, Turn } from "./model/observation.ts";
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
