// Follows one game's text, and tells which word it is asking for.
import type { Reply } from "../../index.ts";
import { plainText } from "../screen.ts";
import { isRearranged, type Lexicon, lettersOf, lexiconOf, sightings, signature } from "./letters.ts";
import { fetchedIn } from "./spy.ts";

export interface Puzzle {
  /** Spelt as the game holds it. */
  readonly word: string;
  /** Empty if its letters were not on the screen. */
  readonly shown: string;
  /** It came through `[]`. */
  readonly fetched: boolean;
}

export interface Reading {
  readonly words: readonly string[];
  /** The words are the student's own. They may be short, and turn up in a prompt by chance. */
  readonly own: boolean;
  /**
   * How a round's word is known: by its letters on the screen; or, in a game that does not show them, by what `[]` has
   * just given; or failing that, by counting the rounds.
   */
  readonly knownBy: "letters" | "fetch" | "count";
}

export class Reader {
  private readonly reading: Reading;
  private readonly listed: Lexicon;
  private readonly fetched = new Map<string, string>();
  private readonly asked: Puzzle[] = [];
  private justFetched: string[] = [];
  private text = "";

  constructor(reading: Reading) {
    this.reading = reading;
    this.listed = lexiconOf(reading.words);
  }

  /** Takes in the game's next reply, and gives its text. */
  read(reply: Reply): string {
    this.text = plainText(reply.text);
    this.justFetched = fetchedIn(reply.values).flatMap((value) => this.wordsIn(value));
    for (const word of this.justFetched) this.fetched.set(signature(word), word);
    return this.text;
  }

  /** The word that the last reply asks for. Replies also echo guesses and reveal answers, so the likeliest wins. */
  puzzle(onlyNew = false): Puzzle | undefined {
    if (this.reading.knownBy === "count") return onlyNew ? undefined : this.nextInOrder();
    const rank = (one: Puzzle) => (this.isNew(one) ? 2 : 0) + (isRearranged(one) ? 1 : 0);
    return this.candidates()
      .filter((one) => this.isNew(one) || !onlyNew)
      .filter((one) => isRearranged(one) || this.justFetched.includes(one.word) || (!onlyNew && this.plainCounts(one)))
      .sort((a, b) => rank(a) - rank(b))
      .at(-1);
  }

  markAsked(puzzle: Puzzle): void {
    this.asked.push(puzzle);
  }

  /** How many words have come through `[]` so far. */
  get fetchCount(): number {
    return this.fetched.size;
  }

  private nextInOrder(): Puzzle {
    const fetched = this.fetched.size > 0;
    const words = fetched ? [...this.fetched.values()] : this.reading.words;
    return { word: words[this.asked.length % words.length] ?? "", shown: "", fetched };
  }

  private candidates(): Puzzle[] {
    if (this.reading.knownBy === "fetch") return this.justFetched.map((word) => ({ word, shown: "", fetched: true }));
    const lexicon = this.reading.own && this.fetched.size > 0 ? this.fetched : this.listed;
    return sightings(this.text, lexicon).map(({ word, shown }) => {
      const fetched = this.fetched.get(signature(word));
      return { word: fetched ?? word, shown, fetched: fetched !== undefined };
    });
  }

  private isNew({ word }: Puzzle): boolean {
    return !this.asked.some((one) => lettersOf(one.word) === lettersOf(word));
  }

  /** An old word, unscrambled, is a summary or an answer, unless this game never scrambles. */
  private plainCounts(puzzle: Puzzle): boolean {
    return this.isNew(puzzle) || !this.asked.some(isRearranged);
  }

  /** `[]` may give the word, the word already scrambled, or a whole entry with a hint. */
  private wordsIn(value: string): string[] {
    const listed = this.listed.get(signature(value));
    if (listed !== undefined) {
      const spelt = this.reading.own ? this.reading.words.map(lettersOf) : [lettersOf(listed)];
      return [spelt.includes(lettersOf(value)) ? value : listed];
    }
    const inside = sightings(value, this.listed).map(({ word }) => word);
    return this.reading.own ? [...inside, value] : inside;
  }
}
