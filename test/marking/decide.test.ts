import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyEdits, decideOn, listGroups } from "../../graders/marking/decide.ts";
import { renderGroups } from "../../graders/marking/groups-text.ts";
import { openOutput } from "../../graders/store/output.ts";
import { write } from "../support/cli.ts";
import { course } from "../support/course.ts";

const HELLO = "echo Hello; echo bye";
const WRONG_LATER = "echo Hello; echo nonsense";
const greets = { id: "greets", run: { stdin: "a\n" }, expect: { stdout: "Hi\nbye" } };
const exits = { id: "exits", run: { stdin: "a\n" }, expect: { exit: 0 }, requires: "greets" };
const rubric = [{ id: "talk", points: 8, checks: [greets, exits] }];
const check = "talk/greets";

async function graded(students) {
  const c = course(students, { rubric });
  await c.grade();
  const { group, answer } = c.result("ana").rubric[0].checks[0];
  return { ...c, group, answer, decide: (more) => decideOn(c.out, { check, group, ...more }) };
}

test("groups are listed, and credit and a comment reach a whole group, with no course and no code run", async () => {
  const c = await graded({ ana: HELLO, ben: WRONG_LATER, cy: "echo Yo" });
  const runs = c.runs().length;
  rmSync(join(c.root, "course"), { recursive: true });
  const { stdout } = await c.cli("decide", "out");
  expect(stdout).toContain(`${c.group}  2 students, with 2 different answers: ana and ben`);
  expect(stdout).not.toContain("talk/exits");
  await c.cli("decide", "out", check, c.group.slice(0, 5), "--credit", "50%", "--comment", "Say Hi.");
  expect(c.scores()).toEqual({ ana: 2, ben: 2, cy: 0 });
  expect(c.read("feedback/ben.html")).toContain("Say Hi.");
  expect(c.read("feedback/cy.html")).not.toContain("Say Hi.");
  expect(c.runs()).toHaveLength(runs);
  await c.decide({ undo: true });
  expect(c.scores()).toEqual({ ana: 0, ben: 0, cy: 0 });
  expect(c.read("decisions.yaml")).not.toContain("Hello");
});

test("a group's students are named as everywhere else, and decisions.yaml holds no name", async () => {
  const c = await graded({ ana: HELLO, ben: HELLO });
  await c.grade({ roster: c.file("roster.csv", "id,name\nana,Ana Sample\nben,\n") });
  expect((await c.cli("decide", "out")).stdout).toContain("2 students: ana (Ana Sample) and ben");
  expect((await c.cli("decide", "out", check, c.group)).stdout).toMatch(/Answer \w+: ana \(Ana Sample\) and ben/);
  await c.decide({ accept: true });
  expect(c.read("decisions.yaml")).not.toContain("Sample");
});

test("an accepted answer passes later students who give it and no other, and checks that require it follow", async () => {
  const c = await graded({ ana: HELLO });
  await c.decide({ accept: true });
  c.handIn({ ben: WRONG_LATER, cy: HELLO });
  await c.grade();
  expect(c.scores()).toEqual({ ana: 8, ben: 0, cy: 8 });
});

test("a group with several answers is accepted only answer by answer", async () => {
  const c = await graded({ ana: HELLO, ben: WRONG_LATER });
  await expect(c.decide({ accept: true })).rejects.toThrow("holds 2 different answers");
  await expect(c.decide({ credit: "100%" })).rejects.toThrow("accept the answer");
  expect((await c.cli("decide", "out", check, c.group)).stdout).toContain("│ nonsense");
  await c.decide({ credit: "25%", comment: "Wrong greeting." });
  await c.decide({ accept: true, answer: [c.answer.slice(0, 8)] });
  expect(c.scores()).toEqual({ ana: 8, ben: 1 });
  expect(c.read("feedback/ana.html")).not.toContain("Wrong greeting.");
});

const addressesIn = (page) => [...page.matchAll(/class="mistake" id="([^"]+)"/g)].map(([, id]) => id);
const commandsIn = (page) =>
  [...page.matchAll(/goldstar decide <span[^>]*>\.<\/span> ([^<]+)/g)].map(([, words]) => words.split(" "));

test("each command on the class page changes grades, and a decided group says so at its old address", async () => {
  const c = await graded({ ana: HELLO, ben: WRONG_LATER, cy: "echo Yo" });
  const before = c.read("index.html");
  const [credit, accept, ...others] = commandsIn(before);
  expect(others.map(([key]) => key)).toEqual([check, check]);
  expect(before).toContain("There is nothing to decide here.");
  await c.cli("decide", "out", ...credit);
  expect(c.scores()).toEqual({ ana: 2, ben: 2, cy: 0 });
  expect(c.read("feedback/ben.html")).toContain("gave it 50% of the check");
  expect(c.read("index.html")).toMatch(
    new RegExp(`id="${addressesIn(before)[0]}"><h4>2 students\\s+<span class="tag decided">decided`),
  );
  expect(commandsIn(c.read("index.html"))[0]).toEqual([check, c.group, "--undo"]);
  await c.cli("decide", "out", ...accept);
  expect(c.scores()).toEqual({ ana: 8, ben: 2, cy: 0 });
  await c.decide({ accept: true, answer: ["all"] });
  expect(c.scores()).toEqual({ ana: 8, ben: 8, cy: 0 });
  const after = c.read("index.html");
  expect(addressesIn(after).toSorted()).toEqual(addressesIn(before).toSorted());
  expect(after).toContain(`id="${addressesIn(before)[0]}"><h4>Group ${c.group}`);
});

test("answers that fail alike are listed with what sets them apart", async () => {
  const c = await graded({
    ana: `${HELLO}; echo one > log.txt`,
    ben: `${HELLO}; echo two > log.txt`,
    cy: `${HELLO}; exit 3`,
  });
  const listing = renderGroups(await listGroups(c.out, check, c.group), false);
  expect(listing).toContain("3 different answers");
  expect(listing).toMatch(/differs from the answer of ana in the file log.txt: "two\\n" here, and "one\\n" there/);
});

test("programs that never ran have no answer to accept", async () => {
  const c = course({}, { rubric });
  c.file("class/ana/notes.txt", "sorry");
  await c.grade();
  const { groups } = await listGroups(c.out, check);
  await expect(decideOn(c.out, { check, group: groups[0].id, accept: true })).rejects.toThrow("no answer");
});

test("a decision lapses, with a warning, when its check tries something else", async () => {
  const c = await graded({ ana: HELLO });
  await c.decide({ accept: true });
  c.spec({ rubric: [{ id: "talk", points: 8, checks: [{ ...greets, "staff-files": [{ file: "x", text: "y" }] }] }] });
  expect((await c.grade()).warnings).toEqual([expect.stringContaining("the check has changed since")]);
  expect(c.scores()).toEqual({ ana: 0 });
});

test("decisions.yaml can be edited by hand, and a slip in it is reported by line", async () => {
  const c = await graded({ ana: HELLO });
  await c.decide({ credit: "50%" });
  const text = c.read("decisions.yaml");
  write(c.out, {
    "decisions.yaml": `\ufeff# Agreed on Monday\n${text.replace("50%", "75 %")}`.replaceAll("\n", "\r\n"),
  });
  expect(openOutput(c.out).unfinished).toContain("goldstar decide");
  await applyEdits(c.out);
  expect([c.scores(), openOutput(c.out).unfinished]).toEqual([{ ana: 3 }, undefined]);
  await c.decide({ comment: "Close." });
  expect(c.read("decisions.yaml")).toMatch(/Agreed on Monday.*credit: 75%.*comment: Close\./s);
  for (const [slip, message] of [
    ["credit: 0.5", /decisions.yaml:\d+ .*percentage/],
    ["kredit: 50%", 'Unknown key "kredit"'],
    ["accept: true", '"accept" needs "answer"'],
  ]) {
    write(c.out, { "decisions.yaml": text.replace("credit: 50%", slip) });
    await expect(c.grade()).rejects.toThrow(message);
  }
  expect(c.scores()).toEqual({ ana: 3 });
});

test("checks that ask for a person are settled by group too", async () => {
  const c = course(
    { ana: "echo a", ben: "echo a", cy: "echo b" },
    { rubric: [{ id: "talk", points: 8, checks: [{ id: "greets", script: "ask.js" }] }] },
  );
  c.file(
    "course/graders/scripts/ask.js",
    `export const play = async (p) => (await p.run()).stdout;
    export const judge = (actual) => ({ status: "review", reason: "Is this fine?", actual });`,
  );
  await c.grade();
  const [common, rare] = (await listGroups(c.out)).groups;
  await decideOn(c.out, { check, group: common.id, accept: true });
  expect(c.scores()).toEqual({ ana: 8, ben: 8, cy: "pending" });
  await decideOn(c.out, { check, group: rare.id, credit: "0%" });
  expect(c.scores().cy).toBe(0);
});
