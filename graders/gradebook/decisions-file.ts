import { type Document, isMap, isScalar, isSeq, LineCounter, parseDocument, type YAMLMap, YAMLSeq } from "yaml";
import { UsageError } from "../model/errors.ts";
import type { Decision } from "./decisions.ts";

const START = `# Each entry settles everyone who fails one check in one way, now and in later runs.
# Edit or delete entries freely, then apply them with: goldstar decide <this folder>
version: 1
decisions:
`;
const KEYS = ["check", "group", "answer", "inputs", "accept", "credit", "comment"];

/** `path` is for messages. */
export function parseDecisions(text: string, path: string): readonly Decision[] {
  const lineCounter = new LineCounter();
  const document = parse(text, lineCounter);
  const problems: string[] = [];
  const complain = (offset: number | undefined, message: string): void => {
    problems.push(`${path}:${lineCounter.linePos(offset ?? 0).line}  ${message}`);
  };
  for (const error of document.errors) complain(error.pos[0], error.message);
  const decisions = new Map<string, Decision>();
  for (const node of problems.length > 0 ? [] : entriesOf(document, complain)) {
    const decision = decisionOf(node.toJSON());
    if (typeof decision === "string") complain(node.range?.[0], decision);
    else if (decisions.has(subjectOf(decision))) complain(node.range?.[0], "This is decided twice. Delete one entry.");
    else decisions.set(subjectOf(decision), decision);
  }
  if (problems.length > 0) throw new UsageError(problems.join("\n"));
  return [...decisions.values()];
}

/** The file with the entry for `subject` replaced, added or removed. People's own remarks stay. */
export function withDecision(text: string, subject: Decision, decision: Decision | undefined, remark: string): string {
  const document = parse(text.trim() === "" ? START : text);
  const found = document.get("decisions");
  const list = isSeq(found) ? found : new YAMLSeq();
  list.flow = false;
  document.set("decisions", list);
  const index = list.items.findIndex((node) => isMap(node) && subjectOf(node.toJSON()) === subjectOf(subject));
  const entry = list.items[index];
  if (decision === undefined) list.items = list.items.filter((node) => node !== entry);
  else if (isMap(entry)) fill(entry, decision);
  else {
    const added = document.createNode({}) as YAMLMap;
    list.add(fill(added, decision));
    // On a line of the entry's own, the remark goes when the entry does.
    added.set("group", Object.assign(document.createNode(decision.group), { comment: ` ${remark}` }));
  }
  return document.toString({ lineWidth: 0 });
}

export function subjectOf({ check, group, answer }: Decision): string {
  return JSON.stringify([check, group, answer]);
}

/** Everything is read as text, so a hash such as 1e234567 stays as it was typed. */
function parse(text: string, lineCounter?: LineCounter): Document {
  return parseDocument(text, { schema: "failsafe", prettyErrors: false, lineCounter });
}

function fill(entry: YAMLMap, { accept, credit, ...texts }: Decision): YAMLMap {
  const fields: Record<string, string | undefined> = {
    ...texts,
    accept: accept ? "true" : undefined,
    credit: credit === undefined ? undefined : `${credit}%`,
  };
  for (const key of KEYS) {
    if (fields[key]) entry.set(key, fields[key]);
    else entry.delete(key);
  }
  return entry;
}

function entriesOf(document: Document, complain: (offset: number | undefined, message: string) => void): YAMLMap[] {
  if (document.contents === null) return [];
  const version = document.get("version");
  const list = document.get("decisions", true);
  if (Number(version) > 1)
    complain(0, `This is version ${version}, from a later Goldstar. Upgrade Goldstar to read it.`);
  else if (isSeq(list) && list.items.every(isMap)) return list.items as YAMLMap[];
  else if (!isScalar(list) || list.value) complain(0, `Expected "decisions:" and then a list, each with "- check:".`);
  return [];
}

/** A string says what is wrong. */
function decisionOf(fields: Record<string, unknown>): Decision | string {
  for (const [key, value] of Object.entries(fields)) {
    if (!KEYS.includes(key)) return `Unknown key "${key}". The keys are ${KEYS.join(", ")}.`;
    if (typeof value !== "string") return `"${key}" must be text. Put it in quotes.`;
  }
  const { check, group, answer, inputs, comment, ...rest } = fields as Partial<Record<string, string>>;
  if (!check || !group) return `A decision needs "check" and "group".`;
  if (!/^(true|yes|false|no)$/i.test(rest.accept ?? "no")) return `"accept" must be true or false.`;
  const accept = /^(true|yes)$/i.test(rest.accept ?? "no");
  if (accept && !answer) return `"accept" needs "answer": one group can hold different answers.`;
  if (accept && rest.credit !== undefined) return `Give "accept" or "credit", not both.`;
  const credit = rest.credit === undefined ? undefined : percentIn(rest.credit);
  if (rest.credit !== undefined && credit === undefined) return `"credit" ${CREDIT_RULE}`;
  return { check, group, answer, inputs, accept, credit, comment };
}

export const CREDIT_RULE =
  "must be a percentage from 0% to below 100%, such as 50%. For full points, accept the answer.";

export function percentIn(text: string): number | undefined {
  const digits = /^(\d{1,2}(?:[.,]\d+)?)\s*%$|^(0)$/.exec(text.trim());
  return digits ? Number((digits[1] ?? "0").replace(",", ".")) : undefined;
}
