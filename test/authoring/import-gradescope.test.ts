import { expect, test } from "vitest";
import { imported, scoresOf } from "./importing.ts";

const header =
  "import random, unittest\nfrom gradescope_utils.autograder_utils.decorators import *\nfrom calc import add\n";
const PYTHON = {
  run_autograder:
    "#!/bin/bash\ncp /autograder/submission/calc.py /autograder/source/\nservice mysql start\npython3 run_tests.py\n",
  "setup.sh": "apt-get install -y python3\npip3 install -r /autograder/source/requirements.txt\n",
  "requirements.txt": "gradescope-utils>=0.3\n",
  "run_tests.py": "suite = loader.discover('tests')\nJSONTestRunner().run(suite)\n",
  "solution/calc.py": "def add(a, b): return a + b\n",
  "wrong/calc.py": "def add(a, b): return 0\n",
  "data/three.txt": "3",
  "tests/test_add.py": `${header}BIG = 2 * 2
class Add(unittest.TestCase):
    @weight(1.5)
    def test_zero(self): self.assertEqual(add(0, 0), 0)
    @weight(100)
    def test_file(self): pass
    @weight(BIG)
    def test_file(self): self.assertEqual(add(1, 2), int(open("/autograder/source/data/three.txt").read()))
    # @weight(100)
    def test_unscored(self): pass
    @partial_credit(2)
    def test_luck(self, set_score=None): set_score(random.random())
`,
};

test("a Python autograder keeps its weights, and gives no solution away", async () => {
  const made = await imported(PYTHON);
  expect(made.spec).toMatchObject({ files: ["calc.py"], total: 7.5, "staff-files": ["data"] });
  expect(made.spec.packages).toBeUndefined();
  expect(made.written.filter((path) => path.endsWith("calc.py"))).toEqual(["reference/lab/calc.py"]);
  expect(made.leftOut).toContain("tests/test_add.py:15 test_luck is left out");
  expect(made.notes).toContain('run_autograder:3 "service mysql start" is not run');
  expect(await scoresOf(made, { "calc.py": PYTHON["wrong/calc.py"] })).toEqual([[1.5, "add/tests"]]);
});

test("a weight that only running would tell is reported, and bad code is refused with its line", async () => {
  const withTest = (code) => ({ ...PYTHON, "tests/test_add.py": `${header}class A(unittest.TestCase):\n${code}` });
  const { notes } = await imported(withTest("    @weight(len(x))\n    def test_a(self): pass\n"));
  expect(notes).toContain("What test_a is worth shows only when it runs");
  await expect(imported(withTest("    def test_a(self:\n"))).rejects.toThrow(
    /test_add\.py:[45] {2}this is not valid Python/,
  );
});

test("a Java autograder's scores are summed, and its own grading code stays behind", async () => {
  const made = await imported({
    run_autograder: "cp /autograder/submission/Box.java /autograder/source/src/edu/\nbash ./compile.sh\n",
    "compile.sh": "javac -cp lib/* $(find src -name '*.java')\n",
    "lib/junit-4.12.jar": "",
    "lib/draw.jar": "",
    "src/edu/Box.java": "class Box {}",
    "src/edu/Shape.java": "interface Shape {}",
    "src/jh61b/grader/GradedTest.java": "@interface GradedTest {}",
    "src/edu/Run.java": "@Suite.SuiteClasses({BoxTest.class /*, OldTest.class */}) class Run {}",
    "src/edu/OldTest.java": "class OldTest { @Test @GradedTest(max_score = 9) void old() {} }",
    "src/edu/BoxTest.java": `class BoxTest { static final double MOST = 2.5;
      @Test @GradedTest(name = "a, max_score = 7") void a() {}
      @Test @GradedTest(max_score = MOST) void b() {} }`,
  });
  expect(made.spec).toMatchObject({
    files: ["src/edu/Box.java"],
    libraries: ["lib/draw.jar"],
    "staff-files": ["src/edu/Shape.java"],
    rubric: [{ id: "box", points: 3.5 }],
  });
  expect(made.leftOut).toContain("old is left out, because the autograder's runner does not name its class");
});

test("tests that cannot be placed, and grading by the course's own code, are never dropped in silence", async () => {
  const stray = await imported({ ...PYTHON, "extra/checks.py": PYTHON["tests/test_add.py"] });
  expect(stray.leftOut).toContain("extra/checks.py Its graded tests were not found to run");
  const own = await imported({ run_autograder: "cp /autograder/submission/a.c .\n", "io/1.in": "", "io/1.out": "1\n" });
  expect([own.spec.total, own.leftOut]).toEqual([1, expect.stringContaining("It grades by code of its own")]);
});
