import type { Random } from "../../model/script.ts";
import type { Groundwork } from "./groundwork.ts";
import { idOf, sizeOf, type Try } from "./try.ts";
import type { Constants } from "./values.ts";
import { varied } from "./vary.ts";

/** What some of the tries are aimed at. */
export interface Aim {
  /** The tries to start from. */
  readonly parents: readonly Try[];
  readonly constants: Constants;
  /** The function that they should reach. */
  readonly target?: string;
}

const LONGEST_TRY = 4000;
/** A spec with little to vary runs out of new tries. */
const DRAWS_PER_TRY = 20;
/** Of each call's tries, so that a spec with many helpers is still varied in other ways. */
const MOST_LISTED = 1 / 4;

/** Makes tries that it has not made before. The same seed and the same calls give the same tries. */
export class Explorer {
  readonly #groundwork: Groundwork;
  readonly #random: Random;
  readonly #made: Set<string>;

  constructor(groundwork: Groundwork, random: Random) {
    this.#groundwork = groundwork;
    this.#random = random;
    this.#made = new Set(groundwork.starts.map(idOf));
  }

  /** The aims take turns. Each try is from one to `mostChanges` changes away from its parent. */
  next(count: number, aims: readonly Aim[], mostChanges: number): Try[] {
    const random = this.#random;
    const usable = aims.filter(({ parents }) => parents.length > 0);
    const tries = this.#groundwork.listed.filter((one) => !this.#made.has(idOf(one))).slice(0, count * MOST_LISTED);
    for (const one of tries) this.#made.add(idOf(one));
    for (let draw = 0; usable.length > 0 && tries.length < count && draw < count * DRAWS_PER_TRY; draw++) {
      const { parents, constants, target } = usable[draw % usable.length] as Aim;
      const material = { ...this.#groundwork, random, target, constants: [constants, ...this.#groundwork.constants] };
      const { origin, kind, args, parts } = random.pick(parents);
      let one: Try = { origin, kind, args, parts };
      for (let changes = random.int(1, mostChanges); changes > 0; changes--) one = varied(one, material);
      if (this.#made.has(idOf(one)) || sizeOf(one) > LONGEST_TRY || (kind === "probe" && one.parts.length === 0))
        continue;
      this.#made.add(idOf(one));
      tries.push(one);
    }
    return tries;
  }
}
