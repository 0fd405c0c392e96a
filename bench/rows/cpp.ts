import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inPool } from "../../graders/grading/pool.ts";
import { checksOf } from "../../graders/model/assignment.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { grade, makeClass, recordGoldens } from "../class.ts";
import { run, secondsOf } from "../measure.ts";
import { duration, type Figure, type Row, type Setting, times } from "../row.ts";

const TARGET = 1.5;
const SHOWN_BY_EACH = 2;

/** A compile takes a second or more, so the class is only as large as the sample. */
export const cpp: Row = async (given) => {
  const setting = { ...given, students: given.sample };
  return [await measure(setting, false), await measure(setting, true)];
};

async function measure(setting: Setting, hideHalf: boolean): Promise<Figure> {
  const made = makeClass("bench/course", "bag", setting);
  writeFileSync(made.spec, readFileSync(made.spec, "utf8").replace("hidden: false", `hidden: ${hideHalf}`));
  const { seconds, folders } = await grade(await recordGoldens(made), setting);
  const { assignment } = await loadSpec(made.spec);
  const probes = checksOf(assignment).flatMap(({ action }) => (action.kind === "probe" ? [action.code] : []));
  const tests = join(setting.scratch, "tests.cpp");
  const head = '#include <iostream>\n#include "bag.h"\n#define show(value) std::cout << (value) << "\\n"\n';
  writeFileSync(tests, `${head}int main() {\n${probes.map((code) => `{\n${code}}\n`).join("")}}\n`);
  const theirs = await secondsOf(() =>
    inPool(folders, setting.jobs, async (folder) => {
      const program = join(mkdtempSync(join(setting.scratch, "tests-")), "tests");
      await run("g++", ["-I.", tests, "bag.cpp", "-o", program], { cwd: folder });
      const { stdout } = await run(program, []);
      if (stdout.split("\n").length !== SHOWN_BY_EACH * probes.length) throw new Error(`The tests printed:\n${stdout}`);
    }),
  );
  return {
    work: `${setting.students} C++ submissions, ${probes.length} probes each${hideHalf ? ", half of them hidden" : ""}`,
    ours: duration(seconds),
    theirs: `\`g++\` and one test program: ${duration(theirs)}`,
    figure: `${times(seconds / theirs)} the time`,
    target: `within ${TARGET} times`,
    holds: seconds / theirs <= TARGET,
  };
}
