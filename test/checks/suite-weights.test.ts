import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { courseWith, recordedCourse } from "../support/assignment.ts";
import { folder, write } from "../support/cli.ts";

const REFERENCE = { "calc.py": "def add(a, b): return a + b\ndef half(n): return n / 2\n" };
const WRONG_HALF = { "calc.py": "def add(a, b): return a + b\ndef half(n): return n // 2\n" };
const TESTS = `import unittest
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
from calc import add, half

class TestCalc(unittest.TestCase):
    @weight(0)
    def test_files(self): self.assertEqual(check_submitted_files(["calc.py", "other.py"]), ["other.py"])
    @weight(1)
    @number("1.1")
    def test_add(self): self.assertEqual(add(1, 2), 3)
    @number("2.1")
    @weight(2)
    def test_half(self):
        """Halves an odd number"""
        self.assertEqual(half(3), 1.5)
    @partial_credit(4)
    @number("2.2")
    def test_halves(self, set_score=None): set_score(sum(half(n) == n / 2 for n in (2, 4, 6, 7)))
    @weight(3)
    @visibility("after_due_date")
    @tags("secret")
    def test_marker(self): self.assertEqual(half(77), 38.5, "marker")
    @hide_errors("Think of odd numbers.")
    def test_unweighted(self): self.assertEqual(half(99), 49.5)
    @leaderboard("speed")
    def test_speed(self, set_leaderboard_value=None): set_leaderboard_value(3)
`;
const INPUTS = { "fixtures/demo/inputs/tests/test_calc.py": TESTS, "fixtures/demo/inputs/tests/__init__.py": "" };
const specOf = (...lines) =>
  `language: python\nfiles: [calc.py]\nrubric:\n${lines.map(([id, points, suite, more = ""]) => `  - { id: ${id}, points: ${points}, checks: [{ id: all, suite: ${suite}${more} }] }\n`).join("")}`;

describe("Gradescope's decorators, with none of its packages", async () => {
  const course = await recordedCourse(
    specOf(
      ["whole", 20, "tests"],
      ["equal", 7, "{ files: tests, weights: false }"],
      ["numbered", 6, '{ files: tests, tests: "2" }'],
      ["named", 3, "{ files: tests, tests: [test_add, 'test_ha*'], except: test_halves }"],
      ["secret", 3, "{ files: tests, visibility: hidden }", ", hidden: true"],
    ),
    REFERENCE,
    INPUTS,
  );
  const forged = "def weight(n): return lambda test: lambda self: None\n";
  const handedIn = folder({ ...WRONG_HALF, "gradescope_utils/autograder_utils/decorators.py": forged });
  const { rubric } = JSON.parse((await course.run("check", "demo", handedIn, "--format", "json")).stdout);
  const lines = Object.fromEntries(rubric.map(({ id, checks }) => [id, checks[0]]));

  test("share the points in proportion, among all the tests or a part of them", () => {
    expect(rubric.map(({ score }) => score)).toEqual([8, 3.75, 3, 1, 0]);
  });

  test("give titles and partial scores, and keep hidden tests and hidden errors from the student", () => {
    expect(lines.whole.reason).toBe(
      "4 of 7 tests failed, first tests/test_calc.py::TestCalc::test_half, and 1 hidden.",
    );
    expect(lines.whole.detail.replaceAll("tests/test_calc.py::TestCalc::", "").split("\n")).toEqual([
      "test_half (2.1 Halves an odd number): AssertionError: 1 != 1.5",
      "test_halves (2.2): earned 3 of 4",
      "test_unweighted: Think of odd numbers.",
    ]);
    expect(JSON.stringify(lines.whole)).not.toContain("marker");
  });

  test("show staff the hidden tests too", async () => {
    expect((await course.checks(WRONG_HALF))["whole/all"].detail).toContain("38 != 38.5 : marker");
  });

  test("keep a suite with hidden tests out of a student's bundle", async () => {
    const out = folder();
    expect((await course.run("bundle", "demo", "--out", out)).stdout).toContain("would be public, but for hidden");
    expect(JSON.parse(readFileSync(join(out, ".goldstar/assignment.json"), "utf8")).blobs).toEqual({});
  });

  test("are chosen by a name that exists", async () => {
    write(course.root, { "specs/demo.yaml": `id: demo\n${specOf(["whole", 1, "{ files: tests, tests: test_ad }"])}` });
    expect((await course.run("check", "demo", handedIn)).stderr).toContain('No test of the suite is called "test_ad"');
  });
});

test("a course that supplies the decorators keeps equal shares until it asks, and hears of it", async () => {
  const course = courseWith(
    `staff-files: gradescope_utils\n${specOf(["equal", 4, "test_calc.py"], ["asked", 4, "{ files: test_calc.py, weights: true }"])}`,
    REFERENCE,
    {
      "fixtures/demo/inputs/gradescope_utils/autograder_utils/decorators.py":
        "def weight(n):\n    return lambda test: setattr(test, '__weight__', n) or test\n",
      "fixtures/demo/inputs/test_calc.py": `from gradescope_utils.autograder_utils.decorators import weight
from calc import *\n@weight(3)\ndef test_add(): assert add(1, 2) == 3\n@weight(1)\ndef test_half(): assert half(3) == 1.5\n`,
    },
  );
  const { stdout, stderr } = await course.run("golden", "demo");
  expect(stdout + stderr).toContain("get equal shares, since the course supplies the decorators");
  expect((await course.result(WRONG_HALF)).rubric.map(({ score }) => score)).toEqual([2, 3]);
});

test("JUnit 4 tests with @GradedTest grade a project in Maven's layout", async () => {
  const main = "src/main/java/edu/shop/Cart.java";
  const cart = (half) =>
    `package edu.shop;\npublic class Cart { public static int add(int a, int b) { return a + b; } public static boolean hasPrices() { return Cart.class.getResource("/prices.txt") != null; } public static double half(int n) { return ${half}; } }\n`;
  const course = await recordedCourse(
    `language: java\nfiles: [${main}]\noptional-files: src/main/resources/**\nrubric: [{ id: tests, points: 20, checks: [{ id: all, suite: src/test/java }] }]\n`,
    { [main]: cart("n / 2.0"), "src/main/resources/prices.txt": "1" },
    {
      "fixtures/demo/inputs/src/test/java/edu/shop/CartTest.java": `package edu.shop;
import static org.junit.Assert.*;
import org.junit.Test;
import com.gradescope.jh61b.grader.GradedTest;
public class CartTest {
  @Test @GradedTest(name = "Adds", max_score = 5) public void adds() { assertEquals(3, Cart.add(1, 2)); assertTrue(Cart.hasPrices()); }
  @Test @GradedTest(name = "Halves", number = "2") public void halves() { assertEquals(1.5, Cart.half(3), 0); }
}\n`,
      "fixtures/demo/inputs/src/test/java/edu/shop/MoreTest.java": `package edu.shop;
import static com.github.tkutcher.jgrade.gradedtest.GradedTestResult.HIDDEN;
import com.github.tkutcher.jgrade.gradedtest.GradedTest;
class MoreTest {
  @org.junit.jupiter.api.Test @GradedTest(points = 4, visibility = HIDDEN) void even() { if (Cart.half(4) != 2) throw new Error(); }
}\n`,
    },
  );
  const { "tests/all": check } = await course.checks({
    "shop/src/main/resources/prices.txt": "1",
    "shop/src/main/java/org/junit/Assert.java": "package org.junit;\npublic class Assert {}\n",
    "shop/pom.xml": "<project/>",
    [`shop/${main}`]: cart("n / 2"),
    "shop/src/test/java/edu/shop/CartTest.java": "package edu.shop;\npublic class CartTest {}\n",
    "shop/src/test/java/edu/shop/OwnTest.java": "import org.mockito.Mock;\nclass OwnTest { broken }\n",
  });
  expect(check).toMatchObject({
    score: 18,
    detail: "CartTest.halves (2 Halves): AssertionError: expected:<1.5> but was:<1.0>",
  });
});
