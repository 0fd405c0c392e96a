import { describe, expect, test } from "vitest";
import { recordedCourse } from "../support/assignment.ts";

const LIMITS = "limits: { time: 2s, memory: 128MB, output: 100KB }";
/** In the order of their tests. Each is bounded, so that a broken limit cannot harm the machine. */
const WAYS = ["chatty", "exits", "floods", "hoards", "killed", "loops", "talkative", "works"];

const PYTHON = {
  language: "python",
  file: "same.py",
  reference: "def same(way):\n    return way\n",
  student: `import os, time
def same(way):
    if way in ("chatty", "talkative"): print("x" * 60_000)
    if way == "exits": os._exit(0)
    if way == "floods": [print("x" * 1000) for _ in range(5000)]
    if way == "hoards": hoard = b"x" * 300_000_000; time.sleep(3)
    if way == "killed": os.abort()
    while way == "loops" and time.process_time() < 20: pass
    return way
`,
};

const FRAMEWORKS = {
  pytest: {
    ...PYTHON,
    suite: "test_same.py",
    tests: `import pytest\nfrom same import same\n@pytest.mark.parametrize("way", ${JSON.stringify(WAYS)})
def test_same(way): assert same(way) == way\n`,
  },
  unittest: {
    ...PYTHON,
    suite: "test_same.py",
    tests: `import unittest\nfrom same import same\nclass Same(unittest.TestCase):
${WAYS.map((way) => `    def test_${way}(self): self.assertEqual(same("${way}"), "${way}")\n`).join("")}`,
  },
  minitest: {
    language: "ruby",
    file: "same.rb",
    reference: "def same(way) = way\n",
    student: `def same(way)
  case way
  when "chatty", "talkative" then puts "x" * 60_000
  when "exits" then exit!(0)
  when "floods" then 5000.times { puts "x" * 1000 }
  when "hoards" then ("x" * 300_000_000).tap { sleep 3 }
  when "killed" then Process.kill("USR2", $$) && sleep(3)
  when "loops" then nil while Process.times.utime < 20
  end
  way
end
`,
    suite: "same_test.rb",
    tests: `require "minitest/autorun"\nrequire_relative "same"\nclass SameTest < Minitest::Test
${WAYS.map((way) => `  def test_${way} = assert_equal("${way}", same("${way}"))\n`).join("")}end\n`,
  },
};

test.concurrent.each(Object.entries(FRAMEWORKS))(
  "under %s, a test that ends its process costs only itself, and is named",
  async (_name, { language, file, reference, student, suite, tests }) => {
    const spec = `language: ${language}\nfiles: [${file}]\n${LIMITS}
rubric: [{ id: tests, points: 8, checks: [{ id: all, suite: ${suite} }] }]\n`;
    const course = await recordedCourse(spec, { [file]: reference }, { [`fixtures/demo/inputs/${suite}`]: tests });
    const { score, reason, detail } = (await course.checks({ [file]: student }))["tests/all"];
    expect([score, reason.slice(0, 20)]).toEqual([3, "5 of 8 tests failed,"]);
    expect(detail.split("\n")).toEqual([
      expect.stringMatching(/exits\]?: The program exited before/),
      expect.stringMatching(/floods\]?: The program printed more than 100 KB/),
      expect.stringMatching(/hoards\]?: The program needed more than 128 MB/),
      expect.stringMatching(/killed\]?: The program (crashed|was ended)/),
      expect.stringMatching(/loops\]?: The program did not finish/),
    ]);
  },
);

describe("a student's own tests", async () => {
  const suite = (body) => `require "minitest/autorun"\nrequire "./abs"\nclass AbsTest < Minitest::Test\n${body}\nend\n`;
  const good = { "abs.rb": "def abs(n) = n.abs\n", "abs_test.rb": suite("def test_a = assert_equal(2, abs(-2))") };
  const course = await recordedCourse(
    `language: ruby\nfiles: [abs.rb, abs_test.rb]\n${LIMITS}
rubric: [{ id: tests, points: 2, checks: [{ id: own, student-tests: { files: abs_test.rb, faulty: [exits, negated] } }] }]\n`,
    { ...good, "abs_test.rb": suite("def test_a = assert_equal([2, 2], [abs(-2), abs(2)])") },
    {
      "fixtures/demo/inputs/exits/abs.rb": "def abs(n) = n < 0 ? exit!(0) : n\n",
      "fixtures/demo/inputs/negated/abs.rb": "def abs(n) = -n\n",
    },
  );
  const checked = async (body) => (await course.checks({ ...good, "abs_test.rb": suite(body) }))["tests/own"];

  test("each have the whole of the limits, and catch a version that ends the process", async () => {
    const chatty = (name) => `def test_${name} = (puts "x" * 60_000; assert_equal(2, abs(-2)))`;
    expect(await checked(`${chatty("a")}\n${chatty("b")}`)).toMatchObject({ score: 1, detail: "Not caught: negated" });
  });

  test("have the one named that is stopped on the correct version", async () => {
    expect(await checked("def test_a = pass\ndef test_b = 5000.times { puts 'x' * 1000 }")).toMatchObject({
      cause: "output-limit",
      detail: "AbsTest#test_b: The program printed more than 100 KB.",
    });
  });
});
