import { expect, test } from "vitest";
import { checkJson, checksIn, folder, goldstar } from "../../support/cli.ts";
import { bench, valuesOf } from "../bench.ts";

const suiteOf = (tests) => `#include <gtest/gtest.h>\n#include "a.h"\n${tests}`;

test("a test that fails, crashes, exits or leaks costs only itself", async () => {
  const course = folder({
    "specs/a.yaml": `id: a\nlanguage: cpp\nfiles: [a.h]\nleaks: true
rubric: [{ id: line, points: 6, checks: [{ id: tests, suite: tests.cpp }] }]`,
    "fixtures/a/inputs/tests.cpp": suiteOf(
      `${[1, 2, 3, 4, 5, 6].map((n) => `TEST(Same, Of${n}) { EXPECT_EQ(same(${n}), ${n}); }`).join("\n")}
int main() { return 1; }`,
    ),
    "reference/a/a.h": "inline int same(int n) { return n; }",
    "work/a.h": `#include <cstdlib>\ninline int same(int n) {
  if (n == 2) std::abort();
  if (n == 3) std::exit(0);
  if (n == 4) return *new int(4);
  return n == 5 ? 0 : n;
}`,
  });
  await goldstar(["golden", "a"], { cwd: course });
  const result = await checkJson([`${course}/specs/a.yaml`, `${course}/work`]);
  const { detail } = checksIn(result)["line/tests"];
  expect(result.score).toBe(2);
  expect(detail).toMatch(/Same\.Of2: .*abort.*\nSame\.Of3: .*exited.*\nSame\.Of4: .*leaked.*a\.h:5.*\nSame\.Of5: /);
});

test("a student's own tests are no part of a probe", async () => {
  const cpp = await bench("cpp");
  const files = { "tests.cpp": suiteOf("TEST(A, B) {}"), "a.cpp": "static int one() { return 1; }" };
  expect(valuesOf(await cpp.probe(files, "show(one());"))).toEqual([1]);
});
