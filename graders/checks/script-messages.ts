// What passes between the grader and the thread that runs a grader script.
import type { ScriptCode } from "../model/check.ts";
import type { Json } from "../model/data.ts";
import type { ScriptRun } from "../model/script.ts";

export type ScriptJob = { readonly code: ScriptCode; readonly name: string; readonly params: Json } & (
  | { readonly role: "play"; readonly files: Readonly<Record<string, string>> }
  | { readonly role: "judge"; readonly played: Json }
);

/** What `play` asks of the student's program. Conversations are numbered from 0, as they start. */
export type ProgramCall =
  | { readonly method: "start"; readonly options: ScriptRun }
  | { readonly method: "run"; readonly options: ScriptRun & { readonly stdin?: string } }
  | { readonly method: "probe"; readonly code: string; readonly options: ScriptRun }
  | { readonly method: "send"; readonly conversation: number; readonly line: string }
  | { readonly method: "finish"; readonly conversation: number };

export type ToThread = { readonly job: ScriptJob } | { readonly answer: unknown };

export type FromThread = { readonly call: ProgramCall } | { readonly returned: Json } | { readonly threw: string };
