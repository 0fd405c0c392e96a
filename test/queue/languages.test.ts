import { expect, test } from "vitest";
import { write } from "../support/cli.ts";
import { course, RIGHT } from "../support/course.ts";
import { redisServer } from "./support.ts";

test("a worker times the reference, runs a validator and grades every language, and a regrade needs none", async () => {
  const redis = await redisServer();
  const it = course(
    { ada: RIGHT },
    {
      "other-languages": [{ language: "awk", files: "*.awk", command: 'awk -f "./$GOLDSTAR_MAIN"' }],
      limits: { time: { "times-reference": 2, "at-least": "3s" } },
      validator: { from: "same.sh", command: "sh same.sh" },
    },
  );
  write(it.root, {
    "course/fixtures/double/inputs/same.sh": 'read got; [ "$got" = "$(cat "$2")" ] && exit 42; exit 43',
    "course/reference/double/main.sh": RIGHT,
    "class/bo/square.awk": "{ print $1 * $1 }",
  });
  const worker = redis.worker();
  const first = await redis.grade(it).done;
  await worker.end();
  expect(first.all).toContain("The time limit of the assignment is 3 s");
  expect(it.scores()).toEqual({ ada: 10, bo: 4 });
  expect((await redis.grade(it).done).all).toContain("Checks that had to run: 0");
});
