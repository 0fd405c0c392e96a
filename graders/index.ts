export type { Json } from "./model/data.ts";
export type { Cause, Fault, Observation, Shown, Turn } from "./model/observation.ts";
export type { Conversation, Judge, Play, Program, Reply, ScriptRun, ScriptVerdict } from "./model/script.ts";
