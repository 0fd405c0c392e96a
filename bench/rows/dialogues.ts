import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { grade, makeClass, recordGoldens, warmUpJava } from "../class.ts";
import { compile } from "../javac.ts";
import { type Baseline, run, throughputOver } from "../measure.ts";
import type { Row } from "../row.ts";

type Step = { readonly send?: string; readonly expect?: string };
type Spec = { readonly rubric: readonly { readonly checks: readonly { readonly dialogue: readonly Step[] }[] }[] };

export const dialogues: Row = async (setting) => {
  await warmUpJava(setting);
  const graded = await grade(await recordGoldens(makeClass("bench/course", "till", setting)), setting);
  const { rubric } = parse(readFileSync(graded.spec, "utf8")) as Spec;
  const baseline: Baseline = {
    name: "`javac`, and `java` for each dialogue",
    async grade(folder) {
      const classes = await compile(folder, setting.scratch);
      for (const { dialogue } of rubric.flatMap(({ checks }) => checks)) {
        const input = dialogue.map(({ send }) => (send === undefined ? "" : `${send}\n`)).join("");
        const { stdout } = await run("java", ["-cp", classes, "Till"], { input });
        if (!dialogue.every(({ expect = "" }) => stdout.includes(expect))) throw new Error(`Till printed:\n${stdout}`);
      }
    },
  };
  const work = `${setting.students} Java submissions, four dialogues of three turns each`;
  return [{ work, ...(await throughputOver(baseline, graded, 8, setting)) }];
};
