import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inPool } from "../../graders/grading/pool.ts";
import { grade, makeClass, recordGoldens } from "../class.ts";
import { run, secondsOf } from "../measure.ts";
import { duration, type Row, times } from "../row.ts";

/** The cases of bench/course/specs/grades.yaml. */
const LETTERS = { 90: "A", 89: "B", 75: "B", 50: "C", 49: "F" };
const TESTS = `#define main student_main
#include "grades.c"
#undef main
int main(void) { ${Object.keys(LETTERS)
  .map((score) => `putchar(letter(${score}));`)
  .join(" ")} }\n`;

/** The baseline builds the program and runs it for each input, and then builds and runs one test program. */
export const c: Row = async (setting) => {
  const { seconds, folders } = await grade(await recordGoldens(makeClass("bench/course", "grades", setting)), setting);
  const tests = join(setting.scratch, "tests.c");
  writeFileSync(tests, TESTS);
  const theirs = await secondsOf(() =>
    inPool(folders, setting.jobs, async (cwd) => {
      const program = join(mkdtempSync(join(setting.scratch, "program-")), "program");
      await run("cc", ["grades.c", "-o", program], { cwd });
      let printed = "";
      for (const input of Object.keys(LETTERS)) printed += (await run(program, [], { input })).stdout;
      await run("cc", ["-I.", tests, "-o", program], { cwd });
      printed += (await run(program, [])).stdout;
      if (printed !== Object.values(LETTERS).join("").repeat(2)) throw new Error(`The programs printed:\n${printed}`);
    }),
  );
  return [
    {
      work: `${setting.students} C submissions, five runs and five probes each`,
      ours: duration(seconds),
      theirs: `\`cc\`, five runs and one test program: ${duration(theirs)}`,
      figure: `${times(seconds / theirs)} the time`,
    },
  ];
};
