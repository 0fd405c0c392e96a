import { expect, test } from "vitest";
import { faultIn, runSuite } from "../../graders/checks/run-suite.ts";
import { bench } from "../languages/bench.ts";

const python = await bench("python", { entries: ["suite"] });
const ruby = await bench("ruby", { entries: ["suite"] });

async function outcomes(language, files, staff) {
  const runner = { run: ({ entry }) => language.suite(files, staff, { entry }) };
  const observation = await runSuite(runner, {}, Object.keys(staff));
  const named = observation.values.filter(({ label }) => label !== undefined);
  return { observation, values: named.map(({ value }) => value.$thrown ?? value) };
}

test("a pytest suite goes on after a test that closes its streams, interrupts it or fails in a subtest or its set-up", async () => {
  const suite = `import io, os, sys, unittest
sys.stdout = io.TextIOWrapper(sys.stdout.buffer)
def test_closes(): sys.stdout.close()
def test_prints(): print("fine")
def test_interrupts(): raise KeyboardInterrupt
class Parts(unittest.TestCase):
    def test_parts(self):
        for n in (1, 2, 1):
            with self.subTest(n): self.assertEqual(n, 1)
class Unready(unittest.TestCase):
    @classmethod
    def setUpClass(cls): os._exit(0)
    def test_never(self): pass
def test_last(): pass`;
  const { values } = await outcomes(python, {}, { "test_a.py": suite });
  expect(values).toEqual([true, true, "stopped", "AssertionError", "stopped", true]);
});

test("a file of tests that cannot be loaded costs only its own tests", async () => {
  const staff = { "test_a.py": "from a import two\ndef test(): pass", "test_b.py": "def test(): pass" };
  const { values, observation } = await outcomes(python, { "a.py": "" }, staff);
  expect([values, observation.fault, faultIn(observation).reason]).toEqual([
    [true],
    undefined,
    "two in a.py is missing.",
  ]);
});

test("minitest tests that share a name each run once, across a restart", async () => {
  const suite = `require "minitest/autorun"\nrequire "minitest/pride"
describe("twin") { it("works") { pass } }
describe("twin") { it("works") { exit! } }
describe("twin") { it("works") { flunk } }`;
  expect((await outcomes(ruby, {}, { "a_test.rb": suite })).values).toEqual([true, "stopped", "Assertion"]);
});

test("a suite that never stops timing out is given up, and left to a person", async () => {
  let runs = 0;
  const run = async () => ({
    files: {},
    values: [{ label: `test ${++runs}`, value: "started" }],
    fault: { cause: "timeout" },
  });
  const observation = await runSuite({ run }, {}, []);
  expect([runs, faultIn(observation).doubtful]).toEqual([40, true]);
});
