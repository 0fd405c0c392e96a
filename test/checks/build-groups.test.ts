import { expect, test } from "vitest";
import { courseWith } from "../support/assignment.ts";

test("failed builds are grouped by their error, inside the group that stored decisions name", async () => {
  const course = courseWith(`language: c
files: [a.c]
rubric:
  - { id: l, points: 1, checks: [{ id: b, build: { command: [make] } }] }
`);
  const typo = { "a.c": "int main(void) { return 0 }" };
  const groupOf = async (files) => (await course.checks(files))["l/b"].group;
  const groups = [await groupOf(typo), await groupOf({ ...typo, Makefile: "a: a.c\n\tcc -o a a.c\n" })];
  expect(new Set(groups).size).toBe(2);
  expect(groups.map((group) => group.split("-")[0])).toEqual(["822e27fe", "822e27fe"]);
});
