import { expect, test } from "vitest";
import { faultIn, runSuite } from "../../../graders/checks/run-suite.ts";
import { checkJson, checksIn, folder, goldstar } from "../../support/cli.ts";
import { bench, valuesOf } from "../bench.ts";

const suiteOf = (tests) => `#include <gtest/gtest.h>\n#include "a.h"\n${tests}`;

const cpp = await bench("cpp");

/** By test: true, or why it failed. */
async function outcomes(files, staff) {
  const runner = { run: ({ entry }) => cpp.runEntry(entry, files, { staff }) };
  const observation = await runSuite(runner, {}, Object.keys(staff));
  expect(observation.fault).toBeUndefined();
  const why = ({ label, value }) => faultIn(observation, label)?.reason ?? value.message ?? value;
  return Object.fromEntries(observation.values.map((shown) => [shown.label, why(shown)]));
}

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

test("a function that is not declared, or has no body, costs only the tests that reach it", async () => {
  const files = { "a.h": "int one(); int two();", "a.cpp": '#include "a.h"\nint one() { return 1; }' };
  const tests = suiteOf(`static int helper() { return three(); }
TEST(A, Undefined) { EXPECT_ANY_THROW(two()); }
TEST(A, Undeclared) { EXPECT_EQ(four(), 4); /* } */ }
TEST(A, Helped) { EXPECT_EQ(helper(), 3); }
TEST(A, Written) { EXPECT_EQ(one(), 1); }`);
  expect(await outcomes(files, { "tests.cpp": tests })).toEqual({
    "A.Undefined": "The function two() is missing.",
    "A.Undeclared": "The name four is missing.",
    "A.Helped": "The name three is missing.",
    "A.Written": true,
  });
});

test.each([
  ["Catch2", '#define CATCH_CONFIG_MAIN\n#include "catch.hpp"', "catch.hpp"],
  ["doctest", '#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include "doctest.h"', "doctest.h"],
])("under %s, a crash costs one test, and a student's copy of the framework is not used", async (_, head, copy) => {
  const files = {
    "a.h": "#include <cstdlib>\ninline int same(int n) { if (n == 2) std::abort(); return n == 3 ? 0 : n; }",
    [copy]: "#error The student's copy was read.",
  };
  const tests = [1, 2, 3, 4].map((n) => `TEST_CASE("same, of ${n}") { CHECK(same(${n}) == ${n}); }`);
  expect(await outcomes(files, { "tests.cpp": `${head}\n#include "a.h"\n${tests.join("\n")}\n` })).toEqual({
    "same, of 1": true,
    "same, of 2": expect.stringContaining("abort"),
    "same, of 3": "CHECK( same(3) == 3 )\nwith 0 == 3",
    "same, of 4": true,
  });
});

test("a student's own tests are no part of a probe", async () => {
  const files = { "tests.cpp": suiteOf("TEST(A, B) {}"), "a.cpp": "static int one() { return 1; }" };
  expect(valuesOf(await cpp.probe(files, "show(one());"))).toEqual([1]);
});
