import type { DataValue } from "../data-file.ts";
import { type Problem, wordsOf } from "./problem.ts";
import { casesIn, inherited, type TestCase, type TestGroup } from "./test-data.ts";

/** Cases that share one rubric line. */
export interface ScoredGroup {
  readonly group: TestGroup;
  readonly cases: readonly TestCase[];
  readonly points: number;
  readonly allOrNothing: boolean;
  /** The most that the validator may give one case, where its scores count. */
  readonly outOf?: number;
  /** The names of the groups that must pass. */
  readonly requires: readonly string[];
}

/** How a group makes one score of its parts', in the terms of either format. */
interface Rule {
  readonly combines: "sum" | "avg" | "min" | "max" | "pass-fail";
  /** A part that fails takes the whole group's score with it. */
  readonly isStrict: boolean;
  /** The group's best score, where it is stated. */
  readonly most?: number;
  /** What an accepted case scores, where that is stated. */
  readonly perCase?: number;
}

const FULL_SCORE = 100;
const FAILURE_COSTS_LESS = "A rejected case should cost the whole group, and here it costs only its own share.";
const PART_SCORE_COSTS_MORE =
  "The lowest score should count, and here any score short of the best loses the whole line.";
const LEGACY_KEYS = ["on_reject", "grader_flags", "accept_score", "range"];

export function scoredGroups(problem: Problem, root: TestGroup): ScoredGroup[] {
  const [sample, secret] = ["sample", "secret"].map((name) => root.groups.find((group) => group.name === name));
  const whole = (group: TestGroup, points: number, requires: string[] = []): ScoredGroup => ({
    group,
    cases: casesIn(group),
    points,
    allOrNothing: points > 0,
    requires,
  });
  if (secret === undefined) return sample ? [whole(sample, FULL_SCORE)] : [];
  if (!problem.isScoring)
    return sample ? [whole(sample, 0), whole(secret, FULL_SCORE, ["sample"])] : [whole(secret, FULL_SCORE)];
  // Packages that were written for a draft of the current format may still score in the legacy way.
  const hasLegacyKeys = (group: TestGroup): boolean =>
    inherited(group, ...LEGACY_KEYS) !== undefined || group.groups.some(hasLegacyKeys);
  const isLegacy = problem.isLegacy || hasLegacyKeys(root);
  const scorer = new Scorer(problem, (group) => (isLegacy ? legacyRule(problem, group) : currentRule(group)));
  const flags = flagsOf(root);
  const sampleCounts = isLegacy && sample !== undefined && !flags.includes("ignore_sample");
  const share = sampleCounts && flags.includes("avg") ? 1 / 2 : 1;
  const lines = scorer.linesOf(secret, share, sampleCounts && isStrict(flags) ? ["sample"] : []);
  if (sample === undefined) return lines;
  return [...(sampleCounts ? scorer.linesOf(sample, share, []) : [whole(sample, 0)]), ...lines];
}

class Scorer {
  readonly #problem: Problem;
  readonly #ruleOf: (group: TestGroup) => Rule;
  readonly #rules = new Map<TestGroup, Rule>();

  constructor(problem: Problem, ruleOf: (group: TestGroup) => Rule) {
    this.#problem = problem;
    this.#ruleOf = ruleOf;
  }

  /** `scale` is the share of the group's score that reaches the total. */
  linesOf(group: TestGroup, scale: number, outer: readonly string[]): ScoredGroup[] {
    const { combines, isStrict } = this.#rule(group);
    const stated = group.own && [group.own.get("require_pass"), group.own.get("scoring").get("require_pass")];
    const requires = [...outer, ...(stated?.flatMap(wordsOf) ?? [])];
    const { cases, groups } = this.#partsOf(group);
    const each = this.#bestOfCase(group);
    const { givesScores } = this.#problem;
    const line = (own: readonly TestCase[], best: number, allOrNothing: boolean): ScoredGroup => {
      const points = Math.round(best * scale * 1e4) / 1e4;
      const isScored = givesScores && combines !== "pass-fail" && points > 0;
      return {
        group,
        cases: own,
        points,
        allOrNothing: allOrNothing && points > 0,
        outOf: isScored ? each : undefined,
        requires,
      };
    };
    if (combines === "max")
      this.#note(group, "Its best part alone should count, but here all its cases share its points.");
    // All or nothing would throw the validator's part scores away, which is further from the package than to keep them.
    const keepsScores = givesScores && combines !== "pass-fail" && (combines !== "min" || casesIn(group).length === 1);
    if (givesScores && isStrict && combines !== "pass-fail" && casesIn(group).length > 1)
      this.#note(group, keepsScores ? FAILURE_COSTS_LESS : PART_SCORE_COSTS_MORE);
    if ((isStrict && !keepsScores) || combines === "max")
      return [line(casesIn(group), this.#bestOf(group), combines !== "max")];
    const share = combines === "avg" ? 1 / (cases.length + groups.length) : 1;
    return [
      ...(cases.length > 0 ? [line(cases, cases.length * each * share, false)] : []),
      ...groups.flatMap((inner) => this.linesOf(inner, scale * share, requires)),
    ];
  }

  #rule(group: TestGroup): Rule {
    const rule = this.#rules.get(group) ?? this.#ruleOf(group);
    this.#rules.set(group, rule);
    return rule;
  }

  /** In the current format, a folder with no settings of its own only sorts its group's cases. */
  #partsOf(group: TestGroup): Pick<TestGroup, "cases" | "groups"> {
    const isGroup = (inner: TestGroup): boolean => inner.own !== undefined || this.#rule(group).perCase !== undefined;
    const plain = group.groups.filter((inner) => !isGroup(inner));
    return { cases: [...group.cases, ...plain.flatMap(casesIn)], groups: group.groups.filter(isGroup) };
  }

  #bestOfCase(group: TestGroup): number {
    const { combines, most, perCase } = this.#rule(group);
    const { cases, groups } = this.#partsOf(group);
    if (most === undefined || (perCase !== undefined && !this.#problem.givesScores)) return perCase ?? 1;
    return combines === "sum" ? most / (cases.length + groups.length) : most;
  }

  #bestOf(group: TestGroup): number {
    const { combines, most, perCase } = this.#rule(group);
    if (most !== undefined && perCase === undefined) return most;
    const { cases, groups } = this.#partsOf(group);
    const parts = [...cases.map(() => this.#bestOfCase(group)), ...groups.map((inner) => this.#bestOf(inner))];
    const sum = parts.reduce((a, b) => a + b, 0);
    if (combines === "sum" || combines === "avg") return combines === "sum" ? sum : sum / parts.length;
    return combines === "max" ? Math.max(...parts) : Math.min(...parts);
  }

  #note(group: TestGroup, text: string): void {
    this.#problem.differences.push({ place: `data/${group.name}`, text });
  }
}

function legacyRule({ differences }: Problem, group: TestGroup): Rule {
  const flags = flagsOf(group);
  const note = (value: DataValue | undefined, text: string): unknown =>
    differences.push({ place: value?.place ?? `data/${group.name}`, text });
  const [grading, rejected, onReject] = ["grading", "reject_score", "on_reject"].map((key) => inherited(group, key));
  if (grading?.text() === "custom")
    note(grading, "The package's own grader is not run. Check the points of this group.");
  if (rejected?.number({ least: Number.NEGATIVE_INFINITY })) note(rejected, "A case that fails earns nothing here.");
  const combines =
    (["sum", "avg", "min", "max"] as const).find(
      (mode) => mode === flags.findLast((flag) => /^(sum|avg|min|max)$/.test(flag)),
    ) ?? "sum";
  const strict = combines === "min" || isStrict(flags);
  if (!strict && onReject?.text() !== "continue")
    note(onReject, "Judging does not stop at this group's first failure, so the cases after it earn points too.");
  const range = inherited(group, "range");
  const most = Number(range && wordsOf(range)[1]);
  return {
    combines,
    isStrict: strict,
    most: Number.isFinite(most) ? most : undefined,
    perCase: inherited(group, "accept_score")?.number() ?? 1,
  };
}

function currentRule({ name, own }: TestGroup): Rule {
  const stated = (key: string, draftKey: string): DataValue | undefined =>
    own && [own.get(key), own.get("scoring").get(draftKey)].find(({ kind }) => kind !== "absent");
  const [aggregation, score] = [stated("score_aggregation", "aggregation"), stated("max_score", "score")];
  const word = aggregation?.text() ?? (name === "secret" ? "sum" : "pass-fail");
  const combines = (["sum", "min", "pass-fail"] as const).find((mode) => mode === word);
  if (combines === undefined) throw aggregation?.problem(`"${word}" is not one of pass-fail, sum, min.`);
  const most =
    score?.text() === "unbounded" ? undefined : (score?.number() ?? (name === "secret" ? FULL_SCORE : undefined));
  return { combines, isStrict: combines !== "sum", most };
}

function flagsOf(group: TestGroup): string[] {
  const flags = inherited(group, "grader_flags");
  return flags ? wordsOf(flags) : [];
}

function isStrict(flags: readonly string[]): boolean {
  return !flags.includes("accept_if_any_accepted") && !flags.includes("always_accept");
}
