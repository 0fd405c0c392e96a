// Plays one game to a plan, and records it round by round.
import type { Program, Reply, Turn } from "../../index.ts";
import { breakdownOf, type Recording } from "../screen.ts";
import { lettersOf } from "./letters.ts";
import { type Puzzle, Reader, type Reading } from "./reader.ts";
import { type Watched, watched } from "./spy.ts";
import type { WordList } from "./word-list.ts";

/** What is known about how to play this student's game. */
export interface Table extends Reading, WordList {
  /** What to type before the first word, such as a name. */
  readonly leadIn: readonly string[];
}

export interface Plan {
  readonly seed: number;
  readonly guess: (puzzle: Puzzle, round: number) => string;
  readonly goOn: string;
  /** The round, counted from 1, after which the answer is `n`. */
  readonly quitAfter?: number;
}

export interface Round extends Puzzle {
  /** The text that held the word. */
  readonly prompt: string;
  readonly guess: string;
  readonly reply: string;
  /** The replies to each `y` or `n`, up to the next word or the end. Empty if the game did not wait for one. */
  readonly after: readonly string[];
  /** Another word followed. */
  readonly followed: boolean;
}

export interface Game extends Recording {
  readonly rounds: readonly Round[];
  /** The program ended by itself. */
  readonly ended: boolean;
  readonly watched: Watched;
}

export const MOST_ROUNDS = 200;
/** Enough to get past "press Enter" as well as the question. */
const MOST_ANSWERS = 4;

export async function playGame(program: Program, table: Table, plan: Plan): Promise<Game> {
  const conversation = await program.start({ files: table.files, seed: plan.seed });
  const reader = new Reader(table);
  let last: Reply = conversation.opening;
  let text = reader.read(last);
  const turns: Turn[] = [{ reply: text }];
  const type = async (sent: string): Promise<string> => {
    if (!last.waiting) return "";
    last = await conversation.send(sent);
    text = reader.read(last);
    turns.push({ sent, reply: text });
    return text;
  };

  for (const line of table.leadIn) await type(line);
  const rounds: Round[] = [];
  // Enough for a Words that loads its file twice.
  const limit = plan.quitAfter ?? (table.own ? MOST_ROUNDS : 2 * table.words.length + 1);
  let puzzle = reader.puzzle();
  while (puzzle !== undefined && rounds.length < limit) {
    reader.markAsked(puzzle);
    const prompt = text;
    const guess = plan.guess(puzzle, rounds.length);
    const reply = await type(guess);
    const quits = rounds.length + 1 === plan.quitAfter;
    const after: string[] = [];
    let next = last.waiting ? reader.puzzle(true) : undefined;
    while (next === undefined && last.waiting && after.length < MOST_ANSWERS) {
      const confirms = after.length > 0 && /\b(sure|really)\b/i.test(text);
      after.push(await type(quits && !confirms ? "n" : plan.goOn));
      next = last.waiting ? reader.puzzle() : undefined;
    }
    rounds.push({ ...puzzle, prompt, guess, reply, after, followed: next !== undefined });
    puzzle = next;
  }

  const observation = await conversation.finish();
  return {
    rounds,
    turns,
    ended: !last.waiting,
    breakdown: breakdownOf(observation),
    watched: watched(observation.values),
  };
}

/** The rounds before any word came up for a second time. */
export function firstPass({ rounds }: Game): readonly Round[] {
  const words = rounds.map(({ word }) => lettersOf(word));
  const repeat = words.findIndex((word, index) => words.indexOf(word) < index);
  return repeat < 0 ? rounds : rounds.slice(0, repeat);
}
