// Hidden and public checks may share a grader script. A student's copy keeps only what the public ones can reach.
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Action, ActionOf, Check, ScriptCode } from "../model/check.ts";
import { type Reference, type Statement, statementsOf } from "./script-statements.ts";

/** The scripts of these checks, without the declarations that they do not use, and without comments. */
export function publicScripts(checks: readonly Check[], scripts: Assignment["scripts"]): Assignment["scripts"] {
  const actions = checks.flatMap(({ action }) => scriptActionsOf(action));
  return Object.fromEntries(
    Object.entries(scripts).flatMap(([name, code]) => {
      const exports = actions.filter(({ script }) => script === name).flatMap(({ play, judge }) => [play, judge]);
      return exports.length === 0 ? [] : [[name, reachedFrom(exports, code)]];
    }),
  );
}

/** The hidden checks that have a judge of their own which is in the public copy all the same. */
export function exposedJudges(open: Assignment, whole: Assignment): string[] {
  const shared = checksOf(open).flatMap(({ action }) => scriptActionsOf(action));
  const isExposed = ({ script, judge }: ActionOf<"script">): boolean => {
    const copies = Object.values(open.scripts[script]?.modules ?? {});
    return (
      !shared.some((action) => action.script === script && action.judge === judge) &&
      copies.some((text) => text.split(/[^\w$]+/).includes(judge))
    );
  };
  return checksOf(whole)
    .filter(({ hidden, action }) => hidden && scriptActionsOf(action).some(isExposed))
    .map(({ key }) => key);
}

function scriptActionsOf(action: Action): ActionOf<"script">[] {
  if (action.kind === "generated") return action.cases.flatMap(scriptActionsOf);
  return action.kind === "script" ? [action] : [];
}

function reachedFrom(exports: readonly string[], code: ScriptCode): ScriptCode {
  const loaded = new Map<string, Statement[]>();
  const kept = new Set<Statement>();
  const load = (module: string): Statement[] => {
    const known = loaded.get(module);
    if (known !== undefined) return known;
    const statements = statementsOf(code, module);
    loaded.set(module, statements);
    for (const statement of statements) if (statement.declares.length === 0) keep(statement);
    return statements;
  };
  const follow = ({ module, name }: Reference): void => {
    for (const statement of load(module)) if (name === undefined || statement.declares.includes(name)) keep(statement);
  };
  const keep = (statement: Statement): void => {
    if (kept.has(statement)) return;
    kept.add(statement);
    if (statement.imports !== undefined) load(statement.imports);
    statement.uses.forEach(follow);
  };
  // A default export stands for the functions that it holds.
  for (const name of [...exports, "default"]) follow({ module: code.entry, name });
  const modules = [...loaded].map(([module, all]) => [module, textOf(all.filter((statement) => kept.has(statement)))]);
  return { entry: code.entry, modules: Object.fromEntries(modules) };
}

/** Each statement stays on its line, so that an error in a student's copy names the line of the staff's file. */
function textOf(statements: readonly Statement[]): string {
  return statements.reduce(
    (before, { line, text }) => `${before}${"\n".repeat(line - before.split("\n").length)}${text};`,
    "",
  );
}
