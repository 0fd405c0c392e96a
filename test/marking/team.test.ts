import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { alphaOf, leansOf } from "../../graders/marking/agreement.ts";
import { masksFor } from "../../graders/marking/anonymous.ts";
import { shareOut } from "../../graders/marking/piles.ts";
import { versionsOf } from "../../graders/marking/versions.ts";
import { inMemory } from "../../graders/submissions/listing.ts";

describe("sharing out", () => {
  const teamOf = (more) => ({
    instructor: "i",
    share: "student",
    double: 0,
    salt: "s",
    first: [],
    second: [],
    ...more,
  });
  const worksOf = (count, lines) =>
    Array.from({ length: count }, (_, n) => ({ student: `s${n}`, tasks: lines.map((line) => ({ item: line, line })) }));

  test("every item has one first marker and another as second, and late work moves nobody's", () => {
    const settings = fc.record({
      markers: fc.subarray(["a", "b", "c", "d", "e"], { minLength: 2 }),
      share: fc.constantFrom("student", "line"),
      double: fc.integer({ min: 0, max: 100 }),
    });
    const lines = fc.subarray(["x", "y", "constructor"], { minLength: 1 });
    const holds = (given, lines, count) => {
      const early = shareOut(teamOf(given), worksOf(count, lines), true);
      const { first, second } = shareOut(early, worksOf(count + 3, lines), false);
      expect(first.map(([, owners]) => Object.keys(owners))).toEqual(Array(count + 3).fill(lines));
      expect(first).toEqual(expect.arrayContaining(early.first));
      expect(second).toEqual(expect.arrayContaining(early.second));
      expect(second).toHaveLength(Math.ceil(((count + 3) * given.double) / 100));
      for (const [student, owners] of second) {
        for (const line of lines) expect(owners[line]).not.toBe(new Map(first).get(student)[line]);
      }
      if (given.share === "line") return;
      const loads = given.markers.map((marker) => early.first.filter(([, each]) => each[lines[0]] === marker).length);
      expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(1);
      expect(first.filter(([, owners]) => new Set(Object.values(owners)).size > 1)).toEqual([]);
    };
    fc.assert(fc.property(settings, lines, fc.nat(30), holds), { seed: 17, numRuns: 60 });
  });

  test("when a marker leaves, what they marked stays theirs, and the rest goes to the others", () => {
    const works = worksOf(4, ["x"]);
    const before = shareOut(teamOf({ markers: ["a", "b"] }), works, true);
    works[1].tasks[0].markedBy = "b";
    const { first } = shareOut({ ...before, markers: ["a", "c"] }, works, true);
    expect(first.map(([, { x }]) => x)).toEqual(["a", "b", "c", "a"]);
  });
});

describe("evenness", () => {
  test("alpha is one less the disagreement within pairs over that between all marks", () => {
    // Within pairs: (0 + 1 + 0) / 3. The 30 ordered pairs of 1, 1, 2, 3, 4 and 4 have squared differences of 114.
    expect(
      alphaOf([
        [1, 1],
        [2, 3],
        [4, 4],
      ]),
    ).toBeCloseTo(1 - 1 / 3 / (114 / 30), 12);
    expect([
      alphaOf([[1, 2]]),
      alphaOf([
        [0.1, 0.1],
        [0.1, 0.1],
        [0.1, 0.1],
      ]),
      alphaOf([]),
    ]).toEqual([undefined, undefined, undefined]);
  });

  test("a strong pile does not make its marker look generous, and a harsh marker is found behind one", () => {
    const pile = (marker, scores, lean) =>
      scores.map((autoScore) => ({ marker, autoScore, score: autoScore / 10 + lean }));
    const leans = (lean) => leansOf([...pile("weak", [10, 20, 30, 40], 0), ...pile("strong", [60, 70, 80, 90], lean)]);
    expect(leans(0)).toMatchObject([
      { mean: 2.5, lean: expect.closeTo(0) },
      { mean: 7.5, lean: expect.closeTo(0) },
    ]);
    expect(leans(-2)).toMatchObject([{ lean: expect.closeTo(1) }, { mean: 5.5, lean: expect.closeTo(-1) }]);
  });
});

describe("anonymous marking", () => {
  const ana = { id: "s02", name: "López-Díaz, Ana María", aliases: ["ald7@example.edu", "20260042"] };
  const [max, li] = [
    { id: "7", name: "Max O'Neil" },
    { id: "s04", name: "李小龙" },
  ];
  const maskOf = masksFor([ana, max, li], new Set(["max"]));

  test.each([
    [ana, "by Ana María López-Díaz, s02", "by [hidden], [hidden]"],
    [ana, "class AnaLopezHw1 { ANA_LIMIT; alopez(); }", "class [hidden][hidden]Hw1 { [hidden]_LIMIT; [hidden](); }"],
    [ana, "S02 ald7 20260042 Lo\u0301pez", "[hidden] [hidden] [hidden] [hidden]"],
    [ana, "banana = analyse(s[02])", "banana = analyse(s[02])"],
    [ana, "with Max O'Neil\nand nobody", "with [hidden]\nand nobody"],
    [max, "max(a, 7) // Max ONeil", "max(a, 7) // [hidden]"],
    [li, "# 作者李小龙", "# [hidden]"],
    [li, " * @author Nick Name\n# Name: Nick\nname: str", " * @author [hidden]\n# Name: [hidden]\nname: str"],
    [
      li,
      " * @ author: Nick\n *\tPartner(s) Name: Bo\n; student id: 12",
      " * @ author: [hidden]\n *\tPartner(s) Name: [hidden]\n; student id: [hidden]",
    ],
    [li, '"""\nAuthor: Nick\n"""', '"""\nAuthor: [hidden]\n"""'],
    [li, "// File name: a\n# name: of the player", "// File name: a\n# name: of the player"],
    [{ id: "roth_pia" }, "by Pia Roth", "by [hidden] [hidden]"],
    [{ id: "s09", name: "Søren Łasz-Weiß" }, "weiss, LASZ and Soren", "[hidden], [hidden] and [hidden]"],
    [{ id: "s09", name: "Isik Dang" }, "Işık Đặng", "[hidden]"],
    [li, "ask nick@mail.example.org", "ask [hidden]"],
  ])("%#: masks %j", (student, text, masked) => expect(maskOf([student]).text(text)).toBe(masked));

  test("a path loses even a short id and an ordinary word", () => {
    expect(maskOf([max]).path("max_7/main.txt")).toBe("[hidden]_[hidden]/main.txt");
  });
});

test.each([
  [
    ["a/m", "b/m"],
    ["a/", "b/"],
  ],
  [
    ["hw/m", "hw/new/m"],
    ["hw/m", "hw/new/"],
  ],
  [
    ["m (1)", "m (2)"],
    ["m (1)", "m (2)"],
  ],
])("the versions behind %j are %j", (between, parts) => {
  const listing = between.map((path) => inMemory(path, Buffer.from(path)));
  expect(versionsOf(listing, between).map(({ part, files }) => [part, files.size])).toEqual(
    parts.map((part) => [part, 1]),
  );
});
