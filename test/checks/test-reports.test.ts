import fc from "fast-check";
import { expect, test } from "vitest";
import { readReport } from "../../graders/checks/test-reports/read.ts";

const read = (text) =>
  readReport(text).map(({ name, outcome, message }) =>
    [name, outcome, message || undefined].filter(Boolean).join(" | "),
  );

const XML = `<?xml version="1.0" encoding="UTF-8"?>
<testsuites><testsuite name="calc">
  <testcase classname="Calc" name="adds &amp; subtracts"/>
  <testcase name="halves"><failure message="1 != 1.5"><![CDATA[AssertionError: 1 != 1.5]]></failure></testcase>
  <testsuite name="inner"><testcase name="throws"><error/><system-out>it \u001b said</system-out></testcase></testsuite>
  <testcase classname="Calc" name="later"><skipped/></testcase>
  <testcase classname="Calc" name="off" status="notrun"/>
</testsuite></testsuites>
`;
const IN_XML = [
  "Calc.adds & subtracts | passed",
  "calc.halves | failed | AssertionError: 1 != 1.5",
  "inner.throws | failed | it \u001b said",
  "Calc.later | skipped",
  "Calc.off | skipped",
];

test.each([
  ["as it is", XML],
  ["with a BOM and CRLF", `\ufeff${XML.replaceAll("\n", "\r\n")}`],
  ["with no outer element", XML.replace(/<\/?testsuites>/g, "")],
  ["among other output", `Compiling <calc> & co\nok 1\n${XML}done <\n`],
])("JUnit XML is read %s", (_, text) => expect(read(text)).toEqual(IN_XML));

test("several documents of JUnit XML are all read", () => {
  expect(read(`${XML}running more\n${XML}`)).toEqual([...IN_XML, ...IN_XML]);
  const bare = '<?xml version="1.0"?>\n<testsuite name="a">\n<testcase name="b"/>\n</testsuite>\n';
  expect(read(`${bare}a <!-- b\n${bare}`)).toEqual(["a.b | passed", "a.b | passed"]);
});

test("a report that is cut short never turns a failure into a pass", () => {
  const cut = fc.nat(XML.length).map((length) => read(XML.slice(0, length)));
  fc.assert(
    fc.property(cut, (tests) => void expect(tests).toEqual(IN_XML.slice(0, tests.length))),
    { seed: 1, numRuns: 300 },
  );
});

test("TAP gives its innermost tests, with their messages, whatever else is printed", () => {
  const tap = `TAP version 13
1..4
# Subtest: add
    ok 1 - small
ok
printed by the program
    not ok 2 - large
      ---
      message: 3 is not 4
      ...
    1..2
not ok 1 - add
ok
hello
not ok 2 - halves
#   got: 1
ok 3 - later # SKIP no time
not ok 4 - soon # TODO
TAP version 13
    ok 1 - inner
    1..1
not ok 1 - outer
# its own assertion
1..1`;
  expect(read(tap)).toEqual([
    "add > small | passed",
    "add > large | failed | 3 is not 4",
    "halves | failed | got: 1",
    "later | skipped",
    "soon | skipped",
    "outer > inner | failed | its own assertion",
  ]);
});

test("in Go's JSON, a test that never ends has failed, and so have the subtests of one that fails by itself", () => {
  const events = [
    ...[
      ["run", "TestA"],
      ["run", "TestA/x/y"],
      ["pass", "TestA/x/y"],
      ["run", "TestA/z"],
      ["skip", "TestA/z"],
      ["pass", "TestA"],
    ],
    ...[
      ["run", "TestB"],
      ["run", "TestB/x"],
      ["pass", "TestB/x"],
      ["output", "TestB", "  b.go:3: no\n"],
      ["fail", "TestB"],
    ],
    ...[["run", "TestC"], ["output", "TestC", "=== RUN   TestC\n"], ["output", "TestC", "panic: boom\n"], ["fail"]],
  ];
  const lines = events.map(([Action, Test, Output]) => JSON.stringify({ Action, Package: "a.b/calc", Test, Output }));
  expect(read(`# calc\n${lines.join("\n")}\n`)).toEqual([
    "TestA > x/y | passed",
    "TestA > z | skipped",
    "TestB > x | failed | b.go:3: no",
    "TestC | failed | panic: boom",
  ]);
});
