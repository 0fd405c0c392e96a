// Plays one game. PuzzleSpy gives away the secret, so the game is won at the try that was planned.
import type { Program, Turn } from "../../index.ts";
import { asksYesOrNo, breakdownOf, offersMenu, plainText, type Recording } from "../screen.ts";
import type { Files } from "./java-source.ts";

/** How this student's game is started. */
export interface Setting {
  readonly files: Files;
  readonly args: readonly string[];
  /** For a game that takes only words of its own list. */
  readonly dictionary: readonly string[];
  /** How many lines it reads before the first guess, once that is known. */
  readonly leadIn?: number;
}

export interface Guess {
  readonly typed: string;
  readonly reply: string;
  /** What Puzzle answered to this guess: the right clue, then the student's own. Empty if it was never asked. */
  readonly clues: readonly string[];
  readonly wins: boolean;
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
  readonly ended: boolean;
}

/** Typed until Puzzle hears of one. Each may be taken for a name, for the secret or for the first guess. */
const OPENERS = ["FJORD", "WALTZ", "NYMPH", "GLYPH"];
// The marks of PuzzleSpy's reports.
const [START, END, BETWEEN] = ["\u0002", "\u0003", "\u001f"];
const REPORT = new RegExp(`${START}([^${END}]*)${END}`, "g");
const MAY_LEAVE = /again\b.*\?|another (game|round|word|puzzle)|(press|hit) .*(exit|quit|close|finish|end)/i;

export async function playGame(program: Program, setting: Setting, tries: number): Promise<Game> {
  const conversation = await program.start({ files: setting.files, args: setting.args, seed: tries, tentative: true });
  const turns: Turn[] = [];
  const compared = new Set<string>();
  let secret: string | undefined;
  let waiting = true;
  const type = async (typed?: string): Promise<Guess> => {
    const { text, waiting: waits } = typed === undefined ? conversation.opening : await conversation.send(typed);
    const reply = plainText(text.replace(REPORT, ""));
    const clues: string[] = [];
    for (const [, report = ""] of text.matchAll(REPORT)) {
      const [, solution = "", guess, ...answers] = report.split(BETWEEN);
      secret = solution;
      if (!sameWord(guess, typed)) continue;
      compared.add(solution);
      clues.push(...answers.filter((clue) => clue.length === 5));
    }
    waiting = waits;
    turns.push({ ...(typed !== undefined && { sent: typed }), reply });
    return { typed: typed ?? "", reply, clues, wins: sameWord(typed, secret) };
  };

  const guesses: Guess[] = [];
  let { reply } = await type();
  let leadIn = 0;
  while (waiting && guesses.length === 0 && leadIn < (setting.leadIn ?? OPENERS.length)) {
    const opener = setting.dictionary.filter((word) => !sameWord(word, secret))[leadIn] ?? OPENERS[leadIn] ?? "";
    const guess = await type(
      choiceFor(reply, leadIn) ?? (secret === undefined ? opener : miss(secret, leadIn, setting)),
    );
    reply = guess.reply;
    if (guess.clues.length > 0) guesses.push(guess);
    else leadIn++;
  }
  const playable = setting.leadIn !== undefined || guesses.length > 0;
  while (playable && waiting && !guesses.at(-1)?.wins && guesses.length < Math.max(tries, 2)) {
    const next = secret === undefined ? (OPENERS.at(-1) ?? "") : miss(secret, leadIn + guesses.length, setting);
    guesses.push(await type(secret !== undefined && guesses.length + 1 >= tries ? secret : next));
  }

  const win = guesses.find((guess) => guess.wins);
  const afterWin: string[] = [];
  const offered = win !== undefined && waiting && offersToLeave(win.reply, guesses.slice(0, -1));
  if (win !== undefined && waiting) afterWin.push((await type(offered ? "n" : win.typed)).reply);
  const observation = await conversation.finish();
  return {
    turns,
    breakdown: breakdownOf(observation),
    secrets: compared.size > 0 || secret === undefined ? [...compared] : [secret],
    leadIn,
    guesses,
    afterWin:
      observation.crash === undefined && observation.stderr !== "" ? [...afterWin, observation.stderr] : afterWin,
    endedOnWin: win !== undefined && !waiting && (afterWin.length === 0 || offered),
    ended: !waiting,
  };
}

/** A wrong guess whose clue has a capital, a small letter and a dot, and differs from the other guesses' clues. */
function miss(secret: string, index: number, { dictionary }: Setting): string {
  const word = dictionary.filter((one) => !sameWord(one, secret))[index];
  if (word !== undefined) return word;
  const letters = [...secret.toUpperCase().padEnd(5, "E")].slice(0, 5);
  const [first, second, third] = [index % 5, (index + 1) % 5, (index + 2) % 5];
  const stranger = [..."ZQXJVK"].find((letter) => !letters.includes(letter)) ?? "Z";
  const guess = letters.with(first, letters[second] ?? "").with(second, stranger);
  return guess.map((letter, at) => (at === third ? stranger : letter)).join("");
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

function sameWord(one: string | undefined, other: string | undefined): boolean {
  return one !== undefined && one.toUpperCase() === other?.toUpperCase();
}
