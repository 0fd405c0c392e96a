import type { Random } from "../../model/script.ts";
import type { Groundwork } from "./groundwork.ts";
import { idOf, sizeOf, type Try } from "./try.ts";
import type { Constants } from "./values.ts";
import { constantsIn, varied } from "./vary.ts";

/** What some of the tries are aimed at. */
export interface Aim {
  /** The tries to start from. */
  readonly parents: readonly Try[];
  readonly constants: Constants;
  /** The function that they should reach. */
  readonly target?: string;
}

/** What a try may take from the spec's other inputs. */
interface Supply {
  readonly starts: readonly Try[];
  readonly constants: Constants;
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
  readonly #forHidden: Supply;
  /** A try that begins from a public check becomes a public one, so it must not give a hidden input away. */
  readonly #forPublic: Supply;

  constructor(groundwork: Groundwork, random: Random) {
    this.#groundwork = groundwork;
    this.#random = random;
    this.#made = new Set(groundwork.starts.map(idOf));
    this.#forHidden = supplyOf(groundwork.starts);
    this.#forPublic = supplyOf(groundwork.starts.filter(({ origin }) => !origin.hidden));
  }

  /** The aims take turns. Each try is from one to `mostChanges` changes away from its parent. */
  next(count: number, aims: readonly Aim[], mostChanges: number): Try[] {
    const random = this.#random;
    const { syntax, booleans, listed, constants: ofReference } = this.#groundwork;
    const usable = aims.filter(({ parents }) => parents.length > 0);
    const tries = listed.filter((one) => !this.#made.has(idOf(one))).slice(0, count * MOST_LISTED);
    for (const one of tries) this.#made.add(idOf(one));
    for (let draw = 0; usable.length > 0 && tries.length < count && draw < count * DRAWS_PER_TRY; draw++) {
      const { parents, constants, target } = usable[draw % usable.length] as Aim;
      const { origin, kind, args, parts } = random.pick(parents);
      const { starts, constants: ofSpec } = origin.hidden ? this.#forHidden : this.#forPublic;
      const material = { syntax, booleans, random, target, starts, constants: [constants, ofReference, ofSpec] };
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

function supplyOf(starts: readonly Try[]): Supply {
  const each = starts.map(constantsIn);
  const [numbers, texts] = [each.flatMap((one) => one.numbers), each.flatMap((one) => one.texts)];
  return { starts, constants: { numbers, texts } };
}
