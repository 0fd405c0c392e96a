import { expect, test } from "vitest";
import { write } from "../support/cli.ts";
import { course } from "../support/course.ts";

test("a line that was typed too early costs no points, and is not recorded in a golden", async () => {
  const asking = (reply) => `printf 'Age: '; read age; echo ${reply}`;
  // It blocks on its input while a child is still asleep, which can only be guessed at.
  const late = (reply) => `(sleep 1; printf 'Age: ') & read age; wait; echo ${reply}`;
  const polls =
    "ruby --disable-gems -e '$stdout.sync = true; print %(Age: ); nil until IO.select([$stdin], nil, nil, 0.05); gets; puts 9'";
  const it = course(
    { prompt: asking(5), late: late(5), wrong: late(9), polls },
    {
      limits: { time: "400ms" },
      rubric: [{ id: "talk", points: 4, checks: [{ id: "age", dialogue: [{ send: "10" }] }] }],
    },
  );
  write(it.root, { "course/reference/double/main.sh": late(5) });
  expect((await it.cli("golden", it.assignment)).exitCode).toBe(0);
  await it.grade();
  expect(it.scores()).toEqual({ prompt: 4, late: 4, wrong: 0, polls: "pending" });
});
