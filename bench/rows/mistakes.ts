import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { grade, makeClass, warmUpJava } from "../class.ts";
import { javacAndJunit } from "../javac.ts";
import { throughputOver } from "../measure.ts";
import type { Row } from "../row.ts";

const EVERY = 3;
/** In Machine.java: a wrong answer, a crash and a compile error. */
const MISTAKES = [
  ["Arrays.sort(letters);", ""],
  ["index >= verifiers.size()", "index > verifiers.size()"],
  ["Arrays.equals(guess, answer);", "Arrays.equals(guess, answer)"],
] as const;

/** The baseline stops at a compile error, and Goldstar goes on to grade the methods that compile. */
export const mistakes: Row = async (setting) => {
  await warmUpJava(setting);
  const made = makeClass(".", "turing-machine", setting);
  const faulty = made.folders.filter((_, number) => number % EVERY === 0);
  for (const [number, folder] of faulty.entries()) {
    const [right = "", wrong = ""] = MISTAKES[number % MISTAKES.length] ?? [];
    const path = join(folder, "Machine.java");
    writeFileSync(path, readFileSync(path, "utf8").replace(right, wrong));
  }
  const graded = await grade({ ...made, faulty: faulty.length }, setting);
  const usual = javacAndJunit(setting.scratch);
  const gradeOne = async (folder: string): Promise<void> => {
    const passed = await usual.grade(folder).then(
      () => true,
      () => false,
    );
    if (passed === faulty.includes(folder)) throw new Error(`The baseline gave ${folder} the wrong verdict.`);
  };
  // Whole rounds, so that the sample has each mistake as often as the class does.
  const round = EVERY * MISTAKES.length;
  const sample = Math.min(setting.students, Math.ceil(setting.sample / round) * round);
  return [
    {
      work: `${setting.students} \`turing-machine\` submissions, a third with a wrong answer, a crash or a compile error`,
      ...(await throughputOver({ ...usual, grade: gradeOne }, graded, 7, { ...setting, sample })),
    },
  ];
};
