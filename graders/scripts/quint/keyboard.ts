// Types into one run of the game. PuzzleSpy's reports give away the secret, and what each guess was answered.
import type { Conversation, Reply, Turn } from "../../index.ts";
import { plainText } from "../screen.ts";

export interface Guess {
  readonly typed: string;
  readonly reply: string;
  /** What Puzzle answered to this guess: the right clue, then the student's own. Empty if it was never asked. */
  readonly clues: readonly string[];
  readonly wins: boolean;
}

// The marks of PuzzleSpy's reports.
const [START, END, BETWEEN] = ["\u0002", "\u0003", "\u001f"];
const REPORT = new RegExp(`${START}([^${END}]*)${END}`, "g");

export class Keyboard {
  readonly turns: Turn[] = [];
  /** The solutions that guesses were compared with. */
  readonly compared = new Set<string>();
  /** The solution that Puzzle last heard of. */
  secret: string | undefined;
  waiting = true;
  readonly conversation: Conversation;

  constructor(conversation: Conversation) {
    this.conversation = conversation;
    this.read(conversation.opening);
  }

  async type(typed: string): Promise<Guess> {
    return this.read(await this.conversation.send(typed), typed);
  }

  private read({ text, waiting }: Reply, typed?: string): Guess {
    const reply = plainText(text.replace(REPORT, ""));
    const clues: string[] = [];
    for (const [, report = ""] of text.matchAll(REPORT)) {
      const [, solution = "", guess, ...answers] = report.split(BETWEEN);
      this.secret = solution;
      if (!sameWord(guess, typed)) continue;
      this.compared.add(solution);
      clues.push(...answers.filter((clue) => clue.length === 5));
    }
    this.waiting = waiting;
    this.turns.push({ ...(typed !== undefined && { sent: typed }), reply });
    return { typed: typed ?? "", reply, clues, wins: sameWord(typed, this.secret) };
  }
}

export function sameWord(one: string | undefined, other: string | undefined): boolean {
  return one !== undefined && one.toUpperCase() === other?.toUpperCase();
}
