import { setImmediate as turn } from "node:timers/promises";
import { expect, test } from "vitest";
import { Gate } from "../../graders/grading/gate.ts";

test("work that must run alone waits for the rest, and the rest then waits for it", async () => {
  const gate = new Gate();
  const log = [];
  const work = (name) => async () => {
    log.push(`+${name}`);
    await turn();
    log.push(`-${name}`);
  };
  const [a, b, , c] = await Promise.all([
    gate.together(work("a")),
    gate.together(work("b")),
    gate.alone(work("alone")),
    gate.together(work("c")),
  ]);
  expect(log).toEqual(["+a", "+b", "-a", "-b", "+alone", "-alone", "+c", "-c"]);
  expect([a, b, c].map(({ hadCompany }) => hadCompany)).toEqual([true, true, false]);
});
