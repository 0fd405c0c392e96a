import { hashData } from "../files/hash.ts";
import { grammarOf, languageOf } from "../languages/table.ts";
import type { ActionOf, RequiredType } from "../model/check.ts";
import type { Location } from "../model/data.ts";
import type { DeclaredMember, DeclaredType } from "../model/declaration.ts";
import { GraderError } from "../model/errors.ts";
import { NOTHING_OBSERVED } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import { withQuotedCode } from "../model/wording.ts";
import { damagedNotebook } from "./damaged-notebook.ts";
import { toolsFor } from "./invocation.ts";
import type { Kind } from "./kind.ts";
import { describeMember, isNamed, parseMember, satisfies } from "./member.ts";
import { faultVerdict, PASSED, withCredit } from "./verdict.ts";

/** One for each thing that is asked for: undefined where it holds. */
type Findings = (Pick<Verdict, "cause" | "reason" | "location"> | undefined)[];

export const structure: Kind<ActionOf<"structure">> = {
  needs: (_action, assignment) =>
    languageOf(assignment.toolchain).readsDeclarations ? toolsFor("compile", assignment) : [],
  inputs: ({ kind }) => ({ kind }),
  async observe(_action, { task, runner, context }) {
    const { language } = context.toolchain;
    const reading = task({ kind: "compile", files: [] });
    const fault = damagedNotebook(reading.sources, reading.files);
    if (fault !== undefined) return { ...NOTHING_OBSERVED, fault };
    const types =
      (await runner.declarations?.(reading)) ??
      (await (await import("../syntax/declarations.ts")).declarationsIn(await grammarOf(language), reading.files));
    const own = types.filter(({ file }) => !reading.staffFiles.has(file));
    // Where two files declare one name, the spec's own file is the one that counts.
    const isListed = ({ file }: DeclaredType): number => Number(reading.sources.includes(file));
    return {
      ...NOTHING_OBSERVED,
      values: [{ label: "declarations", value: own.sort((a, b) => isListed(b) - isListed(a)) }],
    };
  },
  judge({ check, observation, assignment }) {
    if (observation.fault !== undefined) return faultVerdict(observation.fault);
    const declared = (observation.values[0]?.value ?? []) as readonly DeclaredType[];
    const typed = languageOf(assignment.toolchain).typed === true;
    const findings = check.action.types.flatMap((required) => findingsOf(required, declared, typed));
    const problems = findings.filter((finding) => finding !== undefined);
    const [first] = problems;
    if (first === undefined) return PASSED;
    const others = [...new Set(problems.map(({ reason }) => reason))].slice(1);
    const verdict: Verdict = {
      status: "failed",
      ...first,
      detail: others.map((reason) => withQuotedCode(reason ?? "")).join("\n") || undefined,
      detailTitle: "Also wrong",
      answer: hashData([first.reason, others]),
    };
    return withCredit(verdict, check.partial, findings.length - problems.length, findings.length);
  },
};

function findingsOf(required: RequiredType, declared: readonly DeclaredType[], typed: boolean): Findings {
  const name = required.type ?? "";
  const type = declared.find((one) => one.name === name);
  if (type === undefined && name !== "") {
    const alike = declared.find((one) => one.name.toLowerCase() === name.toLowerCase());
    const reason = `There is no ${required.kind ?? "type"} ${name}${alike ? `, only ${alike.name}` : ""}.`;
    return [name, ...required.members].map(() => ({ cause: "missing", reason }));
  }
  const location = type && name !== "" ? placeOf(type) : undefined;
  const members =
    name === "" ? declared.filter((one) => one.name === "").flatMap((one) => one.members) : (type?.members ?? []);
  const memberFindings = required.members.map((written): Findings[number] => {
    const member = parseMember(written, name);
    if (member === undefined) throw new GraderError(`"${written}" is not a declaration.`);
    const namesakes = members.filter((one) => isNamed(member, one, name));
    if (namesakes.some((one) => satisfies(member, one, typed))) return undefined;
    const found = namesakes.map((one) => `\`${describeMember(one, member)}\``).join(" and ");
    if (found === "") return { cause: "missing", reason: `${name || "The program"} has no \`${written}\`.`, location };
    return {
      cause: "requirement-unmet",
      reason: `${name === "" ? "Found" : `In ${name}, found`} ${found}, expected \`${written}\`.`,
      location: namesakes.map(placeOf).find(Boolean) ?? location,
    };
  });
  if (type === undefined || name === "") return memberFindings;
  const reason = headProblem(required, type);
  return [reason === undefined ? undefined : { cause: "requirement-unmet", reason, location }, ...memberFindings];
}

function placeOf({ file, cell, line }: DeclaredMember | DeclaredType): Location | undefined {
  return file === undefined || line === undefined ? undefined : { file, ...(cell && { cell }), line };
}

function headProblem(required: RequiredType, { name, kind, visibility, parents }: DeclaredType): string | undefined {
  const has = (parent: string): boolean => parents.includes(parent.replace(/<.*/, "").replace(/^.*(\.|::)/, ""));
  const article = (noun: string): string => `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
  if (required.kind !== undefined && required.kind !== kind)
    return `${name} is ${article(kind)}, and should be ${article(required.kind)}.`;
  if (required.visibility !== undefined && required.visibility !== visibility)
    return `${name} should be ${required.visibility}.`;
  const lacking = required.parents.find((parent) => !has(parent));
  if (lacking !== undefined) return `${name} should extend or implement ${lacking}.`;
  const forbidden = required.notParents.find(has);
  return forbidden === undefined ? undefined : `${name} should not extend ${forbidden}.`;
}
