import { readIfThere } from "../../files/disk.ts";
import { decodeSaved } from "../../files/encoding.ts";
import { languageNamed } from "../../languages/table.ts";
import { checksOf } from "../../model/assignment.ts";
import type { Check } from "../../model/check.ts";
import type { Limits } from "../../model/data.ts";
import { type Observation, type Observations, withinObservation } from "../../model/observation.ts";
import type { Work } from "../../model/work.ts";
import { embeddingOf, extensionIn, type ProbeSyntax } from "../../syntax/grammar.ts";
import { hurriedLimits } from "../limits.ts";
import { ownFiles } from "../mutants.ts";
import type { AuditRun } from "../run.ts";
import { correctSamples } from "../samples.ts";
import { Expectations } from "./expectations.ts";
import { literalsIn, withoutComments } from "./probe-text.ts";
import { SpecFile } from "./spec-file.ts";
import { throughOtherHelpers } from "./staff-helpers.ts";
import { type Try, triesIn } from "./try.ts";
import { type Constants, constantsOf } from "./values.ts";
import { leavesArguments } from "./vary.ts";

/** What a search learns from the spec, the reference and the samples before it begins. */
export interface Groundwork {
  readonly spec: SpecFile;
  readonly syntax?: ProbeSyntax;
  readonly booleans: readonly string[];
  /** The spec's own inputs. */
  readonly starts: readonly Try[];
  /** Tries that are few enough to make every one, and that chance would seldom find. */
  readonly listed: readonly Try[];
  /** The reference's. */
  readonly constants: Constants;
  readonly expectations: Expectations;
  readonly samples: readonly Work[];
  hurried(check: Check): Limits;
  /** The reference ran well on the try, and showed nothing that a correct program is free to do otherwise. */
  isSound(one: Try, observation: Observation): boolean;
  /** A probe ended with an error that the reference throws on purpose. */
  isRefusal(observation: Observation): boolean;
}

export async function groundworkOf(run: AuditRun, baseline: Observations): Promise<Groundwork> {
  const { assignment, reference, paths, cache } = run;
  const grammar = await languageNamed(reference.program?.language ?? assignment.toolchain.language)?.syntax?.();
  const { probes: syntax, booleans = [] } = grammar?.mutation ?? {};
  const code = [...ownFiles(assignment, reference)]
    .filter(([file]) => grammar === undefined || extensionIn(grammar, file) !== undefined)
    .map(([file, bytes]) => (grammar ? embeddingOf(grammar, file).codeIn(textOf(bytes)) : textOf(bytes)))
    .map((text) => (syntax ? withoutComments(text, syntax.comment) : text))
    .join("\n");
  const spec = new SpecFile(paths.spec);
  const starts = checksOf(assignment).flatMap((check) => (spec.settingsOf(check) ? triesIn(check, syntax) : []));
  const seenIn = (key: string): Observation[] => {
    const observed = baseline[key];
    return observed?.kind === "observed" ? withinObservation(observed.observation) : [];
  };
  const seen = Object.keys(baseline).flatMap(seenIn);
  const exits = new Set([0, null, ...seen.map(({ exit }) => exit)]);
  const meant = new Set([...tagged("thrown", seen), ...(code.match(/\w+/g) ?? [])]);
  const limits = new Map<Check, Limits>();
  const hurried = hurriedLimits(assignment, reference, baseline, cache);
  return {
    spec,
    syntax,
    booleans,
    starts,
    listed: grammar ? await throughOtherHelpers(starts, grammar, assignment) : [],
    constants: constantsOf(code.split("\n").flatMap(literalsIn)),
    expectations: new Expectations(assignment, textOf(readIfThere(paths.handout))),
    samples: await correctSamples(run),
    hurried: (check) => limits.get(check) ?? (limits.set(check, hurried(check)).get(check) as Limits),
    isSound({ kind, origin }, observation) {
      const { fault, crash, guessed, exit, values } = observation;
      // An object is shown by its fields, which are the student's to choose unless the spec shows them already.
      const objects = new Set(tagged("object", seenIn(origin.key)));
      return (
        !fault &&
        !crash &&
        !guessed &&
        exits.has(exit) &&
        leavesArguments(observation) &&
        (kind !== "probe" || origin.expect.values === undefined || values.length > 0) &&
        tagged("thrown", [observation]).every((type) => meant.has(type)) &&
        tagged("object", [observation]).every((type) => objects.has(type))
      );
    },
    isRefusal: (observation) =>
      observation.crash !== undefined && meant.has(tagged("thrown", [observation]).at(-1) ?? ""),
  };
}

/** The names of the types of the errors, or of the objects, among the values that were shown. */
function tagged(tag: "thrown" | "object", observations: readonly Observation[]): string[] {
  const shown = JSON.stringify(observations.map(({ values }) => values));
  return [...shown.matchAll(new RegExp(`"\\$${tag}":"([^"]*)"`, "g"))].map(([, type = ""]) => type);
}

function textOf(bytes: Uint8Array | undefined): string {
  return (bytes && decodeSaved(bytes)?.text) ?? "";
}
