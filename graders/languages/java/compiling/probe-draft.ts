import { GraderError } from "../../../model/errors.ts";
import type { Fault } from "../../../model/observation.ts";
import type { Probe } from "../source/probe.ts";
import { type Diagnostic, unresolvedType } from "./diagnosis.ts";

/** A probe on its way to compiling. It loses the parts of its set-up that do not compile and that it does not need. */
export class ProbeDraft {
  readonly whole: Probe;
  current: Probe;
  /** An error is for a probe that is not Java at all. */
  failure: Fault | GraderError | undefined;
  private readonly home: string;
  /** The first error that cost it part of its set-up. */
  private firstFault: Fault | undefined;

  constructor(probe: Probe, home: string) {
    this.whole = probe;
    this.current = probe;
    this.home = home;
  }

  trim(errors: readonly Diagnostic[], syntax: boolean, explain: (error: Diagnostic) => Fault): void {
    const [first] = errors;
    if (first === undefined) return;
    const { whole, current, home } = this;
    if (syntax) {
      const text = current.text(home);
      const line = text.slice(text.lastIndexOf("\n", first.position - 1) + 1).split("\n", 1)[0];
      this.failure = new GraderError(`A check's code is not valid Java: ${first.message}, at: ${line}`);
      return;
    }
    const options = errors.map((error) => current.without(error.position, home, whole.variables()));
    const fatal = errors[options.indexOf(undefined)];
    if (fatal === undefined) {
      this.firstFault ??= explain(first);
      this.current = options[0] as Probe;
      return;
    }
    const followsFromCut = whole.variables().has(unresolvedType(fatal) ?? "");
    this.failure = (followsFromCut && this.firstFault) || explain(fatal);
  }
}
