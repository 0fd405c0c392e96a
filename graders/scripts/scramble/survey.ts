// A first look at a game: which words it can be played with, and what it asks before the first one.
import type { Program } from "../../index.ts";
import { offersMenu } from "../screen.ts";
import type { Table } from "./game.ts";
import { isRearranged } from "./letters.ts";
import { Reader } from "./reader.ts";
import { ownList, staffList, type WordList } from "./word-list.ts";

const MOST_QUESTIONS = 4;

export async function survey(program: Program): Promise<Table> {
  const staff = staffList(program.files);
  const own = ownList(program.files);
  const table = staff.words.length > 0 ? await tryList(program, staff, false) : undefined;
  if (table?.knownBy === "letters") return table;
  const fallback = await tryList(program, own, true);
  if (table === undefined) return fallback ?? { ...own, own: true, knownBy: "letters", leadIn: [] };
  // The game may have misread the grader's file, or it may really not show the letters.
  const isClearer =
    fallback?.knownBy === "letters" && (table.knownBy === "count" || fallback.leadIn.length <= table.leadIn.length);
  return isClearer ? fallback : table;
}

async function tryList(program: Program, list: WordList, own: boolean): Promise<Table | undefined> {
  const conversation = await program.start({ files: list.files, seed: 1 });
  const sighted = new Reader({ ...list, own, knownBy: "letters" });
  const blind = new Reader({ ...list, own, knownBy: "fetch" });
  const leadIn: string[] = [];
  // A game may print its list, or fetch a word, before it asks for a name: a scrambled word is the surest sign.
  const found: { scrambled?: Table; plain?: Table; unseen?: Table } = {};
  for (let reply = conversation.opening; ; ) {
    const text = sighted.read(reply);
    blind.read(reply);
    const puzzle = sighted.puzzle();
    const table: Table = { ...list, own, knownBy: "letters", leadIn: [...leadIn] };
    if (puzzle !== undefined) {
      const isLone = !own && puzzle.fetched && sighted.fetchCount === 1 && found.unseen === undefined;
      found[isRearranged(puzzle) || (own && puzzle.fetched) || isLone ? "scrambled" : "plain"] ??= table;
    }
    if (blind.puzzle() !== undefined) found.unseen ??= { ...table, knownBy: blind.fetchCount > 1 ? "count" : "fetch" };
    if (found.scrambled !== undefined || !reply.waiting || leadIn.length === MOST_QUESTIONS) break;
    const answer = answerTo(text, list, program);
    leadIn.push(answer);
    reply = await conversation.send(answer);
  }
  await conversation.finish();
  const { scrambled, plain, unseen } = found;
  if (scrambled !== undefined) return scrambled;
  // A game that loses letters shows the plain word only when it reveals the answer, after fetching it.
  if (unseen !== undefined && unseen.leadIn.length < (plain?.leadIn.length ?? Infinity)) return unseen;
  const canCount = !own && leadIn.length > 1;
  return plain ?? (canCount ? { ...list, own, knownBy: "count", leadIn: [] } : undefined);
}

/** `y` serves as a name, as "ready", and as a press of Enter. */
function answerTo(text: string, list: WordList, program: Program): string {
  const question = text.trimEnd().split("\n").at(-1) ?? "";
  const names = [...Object.keys(list.files), ...Object.keys(program.files)].filter((name) => !name.endsWith(".rb"));
  if (/\bfile/i.test(question)) return names.find((name) => /word/i.test(name)) ?? names[0] ?? "";
  if (/how many|number of/i.test(question)) return String(list.words.length + 1);
  return offersMenu(text) ? "1" : "y";
}
