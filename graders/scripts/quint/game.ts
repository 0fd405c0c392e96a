// Plays one game. PuzzleSpy gives away the secret, so the game is won at the try that was planned.
import type { Program } from "../../index.ts";
import { asksYesOrNo, breakdownOf, offersMenu, type Recording } from "../screen.ts";
import type { Files } from "./java-source.ts";
import { type Guess, Keyboard, sameWord } from "./keyboard.ts";

/** How this student's game is started. */
export interface Setting {
  readonly files: Files;
  readonly args: readonly string[];
  /** For a game that takes only words of its own list. */
  readonly dictionary: readonly string[];
  /** How many lines it reads before the first guess, once that is known. */
  readonly leadIn?: number;
}

export interface Plan {
  /** The try that wins. */
  readonly tries: number;
  /** Makes a wrong guess from the secret's five letters. */
  readonly miss?: (letters: readonly string[], index: number) => string;
}

export interface Game extends Recording {
  /** The solutions that guesses were compared with, or failing that, the last one given to a Puzzle. */
  readonly secrets: readonly string[];
  readonly leadIn: number;
  readonly guesses: readonly Guess[];
  /** The replies to lines that the game still wanted after the win. */
  readonly afterWin: readonly string[];
  /** It ended on the win, or after the player declined another game. */
  readonly endedOnWin: boolean;
}

export interface Played {
  /** Won at the third and at the second try: few enough for a game with a limit, and never the 5 of its banner. */
  readonly games: readonly Game[];
}

/** Typed until Puzzle hears of one. Each may be taken for a name, for the secret or for the first guess. */
const OPENERS = ["FJORD", "WALTZ", "NYMPH", "GLYPH"];
const MAY_LEAVE = /again\b.*\?|another (game|round|word|puzzle)|(press|hit) .*(exit|quit|close|finish|end)/i;

export async function playGame(program: Program, setting: Setting, plan: Plan): Promise<Game> {
  const keyboard = await startGame(program, setting, plan.tries);
  return finishGame(keyboard, await guessUntilWon(keyboard, setting, plan));
}

export async function startGame(program: Program, { files, args }: Setting, seed: number): Promise<Keyboard> {
  return new Keyboard(await program.start({ files, args, seed, tentative: true }));
}

export async function guessUntilWon(keyboard: Keyboard, setting: Setting, { tries, miss = nearMiss }: Plan) {
  const wrong = (index: number): string => {
    const { secret } = keyboard;
    const word = setting.dictionary.filter((one) => !sameWord(one, secret))[index];
    if (word !== undefined || secret === undefined) return word ?? OPENERS[index % OPENERS.length] ?? "";
    return miss([...secret.toUpperCase().padEnd(5, "E")].slice(0, 5), index);
  };
  const guesses: Guess[] = [];
  let leadIn = 0;
  while (keyboard.waiting && guesses.length === 0 && leadIn < (setting.leadIn ?? OPENERS.length)) {
    const guess = await keyboard.type(choiceFor(keyboard.turns.at(-1)?.reply ?? "", leadIn) ?? wrong(leadIn));
    if (guess.clues.length > 0) guesses.push(guess);
    else leadIn++;
  }
  const playable = setting.leadIn !== undefined || guesses.length > 0;
  while (playable && keyboard.waiting && !guesses.at(-1)?.wins && guesses.length < Math.max(tries, 2)) {
    const { secret } = keyboard;
    const isDue = secret !== undefined && guesses.length + 1 >= tries;
    guesses.push(await keyboard.type(isDue ? secret : wrong(leadIn + guesses.length)));
  }
  return { leadIn, guesses };
}

export async function finishGame(keyboard: Keyboard, played: Pick<Game, "leadIn" | "guesses">): Promise<Game> {
  const win = played.guesses.find((guess) => guess.wins);
  const afterWin: string[] = [];
  const offered = win !== undefined && keyboard.waiting && offersToLeave(win.reply, played.guesses.slice(0, -1));
  if (win !== undefined && keyboard.waiting) afterWin.push((await keyboard.type(offered ? "n" : win.typed)).reply);
  const observation = await keyboard.conversation.finish();
  const { turns, compared, secret, waiting } = keyboard;
  return {
    ...played,
    turns,
    breakdown: breakdownOf(observation),
    secrets: compared.size > 0 || secret === undefined ? [...compared] : [secret],
    afterWin:
      observation.crash === undefined && observation.stderr !== "" ? [...afterWin, observation.stderr] : afterWin,
    endedOnWin: win !== undefined && !waiting && (afterWin.length === 0 || offered),
  };
}

/** Letters that the secret lacks. */
export function strangersTo(letters: readonly string[]): string[] {
  return [..."ZQXJVKWFYB"].filter((letter) => !letters.includes(letter));
}

/** A wrong guess whose clue has a capital, a small letter and a dot. No two guesses of a game are the same. */
function nearMiss(letters: readonly string[], index: number): string {
  const [first, second, third] = [index % 5, (index + 1) % 5, (index + 2) % 5];
  const stranger = strangersTo(letters)[Math.floor(index / 5)] ?? "Z";
  return letters
    .with(first, letters[second] ?? "")
    .with(second, stranger)
    .with(third, stranger)
    .join("");
}

/** A menu or a yes-or-no question before the game. Instructions can look like one, so it is answered only once. */
function choiceFor(reply: string, leadIn: number): string | undefined {
  if (leadIn > 0) return undefined;
  const question = reply.trimEnd().split("\n").at(-1) ?? "";
  if (/guess/i.test(question)) return undefined;
  if (asksYesOrNo(question)) return "y";
  return offersMenu(reply) && /cho|select|option|mode|menu/i.test(reply) ? "1" : undefined;
}

function offersToLeave(reply: string, earlier: readonly Guess[]): boolean {
  const offers = (text: string) => asksYesOrNo(text) || MAY_LEAVE.test(text);
  return offers(reply) && !earlier.some((guess) => offers(guess.reply));
}
