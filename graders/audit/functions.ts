import type { Node } from "web-tree-sitter";
import { type CallSite, callsIn, type Definition, definitionsIn } from "../syntax/calls.ts";
import type { Grammar, ParsedFile } from "../syntax/grammar.ts";
import { matchesOf } from "../syntax/query.ts";

/** Which of the reference's functions call which, going by their names. */
export class CallGraph {
  readonly #functions: readonly Definition[];
  readonly #types: readonly Definition[];
  readonly #calls: readonly CallSite[];
  readonly #loops: readonly Node[];
  readonly #staffWords: ReadonlySet<string>;

  /** `staffWords` holds every word of the code that checks run, which may call any function that it names. */
  constructor(parsed: readonly ParsedFile[], grammar: Grammar, staffWords: ReadonlySet<string>) {
    const { functions, types, constructs } = grammar.queries;
    const repeating = `${constructs.loop ?? ""} ${constructs.lambda ?? ""}`;
    this.#functions = parsed.flatMap(({ root }) => definitionsIn(root, functions));
    this.#types = parsed.flatMap(({ root }) => definitionsIn(root, types));
    this.#calls = parsed.flatMap(({ root }) => callsIn(root, grammar));
    this.#loops = parsed.flatMap(({ root }) => matchesOf(root, repeating).flatMap(({ it }) => it ?? []));
    this.#staffWords = staffWords;
  }

  /** The names through which a check can reach this node: its function's first, then its callers' and its type's. */
  namesReaching(node: Node): string[] {
    const reaching = new Set(around(node, this.#functions).slice(0, 1));
    for (const { name } of reaching) {
      for (const call of this.#callsOf(name))
        for (const caller of around(call.node, this.#functions)) reaching.add(caller);
    }
    return [...new Set([...reaching, ...around(node, this.#types)].map(({ name }) => name))];
  }

  /** The node is in the program's main function, or in one that only that calls, from one place outside any loop. */
  runsOnce(node: Node, seen: ReadonlySet<Definition> = new Set()): boolean {
    const [owner] = around(node, this.#functions);
    if (owner === undefined || owner.name === "main") return true;
    const [call, another] = this.#callsOf(owner.name);
    if (call === undefined || another !== undefined || seen.has(owner) || this.#staffWords.has(owner.name))
      return false;
    return !this.#loops.some((loop) => holds(loop, call.node)) && this.runsOnce(call.node, new Set([...seen, owner]));
  }

  #callsOf(name: string): CallSite[] {
    return this.#calls.filter((call) => call.name === name);
  }
}

/** Innermost first. */
function around(node: Node, definitions: readonly Definition[]): Definition[] {
  return definitions.filter((one) => holds(one.node, node)).sort((a, b) => b.node.startIndex - a.node.startIndex);
}

function holds(outer: Node, inner: Node): boolean {
  return outer.tree === inner.tree && outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;
}
