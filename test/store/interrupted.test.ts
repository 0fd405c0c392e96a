// Each command is run once while its folder is copied before every rename and removal. Those copies are all the states
// that a kill can leave, and the command is then repeated on each. durability.test.ts kills a real process.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { dirname, join, relative } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { restoreRun, runsIn } from "../../graders/batch/history.ts";
import { applyEdits, decideOn } from "../../graders/marking/decide.ts";
import { Marking } from "../../graders/marking/marking.ts";
import { mergeSheets, setMark, unsetMark } from "../../graders/marking/marks.ts";
import { openOutput } from "../../graders/store/output.ts";
import { folder, ROOT } from "../support/cli.ts";
import { check, copyOf, course, LARGE, published, RIGHT, SMALL, SQUARE, STYLE } from "../support/course.ts";

function watch(name, before) {
  const real = fs[name];
  vi.spyOn(fs, name).mockImplementation((...args) => {
    before(...args);
    return real(...args);
  });
  syncBuiltinESMExports();
}

function stopWatching() {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
}

afterEach(stopWatching);

async function statesDuring(out, command) {
  const states = [];
  const keep = (path) => {
    const isChange = String(path).startsWith(`${out}/`) && fs.existsSync(path) && !/\/(turns|locks)\//.test(path);
    if (isChange) states.push(copyOf(out));
  };
  watch("renameSync", keep);
  watch("rmSync", keep);
  await command(out);
  stopWatching();
  // The process that made these claims is taken to be dead.
  for (const state of states)
    for (const claims of ["turns", "locks"]) fs.rmSync(join(state, "record", claims), { recursive: true, force: true });
  return [...states, copyOf(out)];
}

async function expectRepeatable(out, command, isTried = () => true) {
  const states = (await statesDuring(out, command)).filter(isTried);
  expect(states.length).toBeGreaterThan(8);
  const outcome = async (path) => {
    const marking = await Marking.open(path);
    const marks = openOutput(path).students.map((id) =>
      marking.student(id).log.marks.map(({ item, points }) => [item, points]),
    );
    return { files: published(path), marks, runs: runsIn(path).length, unfinished: openOutput(path).unfinished };
  };
  const wanted = await outcome(out);
  expect(wanted.unfinished).toBeUndefined();
  for (const [step, state] of states.entries()) {
    await command(state);
    expect(await outcome(state), `killed at step ${step}`).toEqual(wanted);
  }
}

async function marked() {
  const c = course({ ana: RIGHT, ben: SQUARE }, { rubric: [SMALL, LARGE, STYLE] });
  await c.grade();
  await setMark(c.out, "ben", "1", { item: "style" });
  const decision = { check: "large/ten", group: c.result("ben").rubric[1].checks[0].group };
  await decideOn(c.out, { ...decision, credit: "50%" });
  return { ...c, decision };
}

const COMMANDS = {
  "marks set": () => (out) => setMark(out, "ana", "2", { item: "style", comment: "Tidy." }),
  "marks unset": () => (out) => unsetMark(out, "ben", { item: "style" }),
  "marks merge": (c) => {
    const sheet = c.file(
      "sheet.csv",
      "student,item,mark,comment,marker\nana,style,2,Tidy.,kim\nben,style,1,Long.,kim\n",
    );
    return (out) => mergeSheets(out, [sheet]);
  },
  decide: (c) => (out) => decideOn(out, { ...c.decision, credit: "25%" }),
  "decide --undo": (c) => (out) => decideOn(out, { ...c.decision, undo: true }),
  "decide, after an edit by hand": (c) => {
    c.file("out/decisions.yaml", c.read("decisions.yaml").replace("50%", "75%"));
    return (out) => applyEdits(out);
  },
  "history --restore --with-marks": () => (out) => restoreRun(out, 1, { withMarks: true }),
  "grade --keep-higher": (c) => {
    c.spec({ rubric: [{ ...SMALL, checks: [check("two", 3)] }, LARGE, STYLE] });
    return (out) => c.grade({ out, keepHigher: true });
  },
};

test.each(Object.keys(COMMANDS))(
  "%s, killed at any step and repeated, ends as if left alone",
  { timeout: 120_000 },
  async (name) => {
    const c = await marked();
    const before = c.read("grades.csv");
    await expectRepeatable(c.out, COMMANDS[name](c));
    expect(c.read("grades.csv")).not.toBe(before);
  },
);

test("a first grade, killed at any step and repeated, ends as if left alone", { timeout: 120_000 }, async () => {
  const c = course({ ana: RIGHT });
  const roster = c.file("roster.csv", "id\nana\n");
  await expectRepeatable(c.out, (out) => c.grade({ out, roster }));
});

test("the migration of a folder of release 1, killed along the way, is finished by the next command", {
  timeout: 240_000,
}, async () => {
  const out = join(folder(), "graded");
  fs.cpSync(join(ROOT, "test/releases/1.0.0/graded"), out, { recursive: true });
  // A file and its copy make two steps, so every fifth step still stops after each of the two.
  const isTried = (_, step) => step % 5 === 0;
  await expectRepeatable(out, (path) => setMark(path, "s04", "good", { item: "style" }), isTried);
});

test("a mark whose command was killed is never exported as if it had not been given, and any writer finishes it", async () => {
  const c = await marked();
  const states = await statesDuring(c.out, (out) => setMark(out, "ben", "2", { item: "style" }));
  for (const state of states) {
    const { marks, result } = (await Marking.open(state)).student("ben");
    if (result.score !== 7 + marks[0].points) expect(openOutput(state).unfinished).toContain("goldstar decide");
    await setMark(state, "ana", "2", { item: "style" });
    expect(published(state)["grades.csv"]).toContain(`ben,graded,${7 + marks[0].points},`);
  }
});

test("a mark and a decision are flushed, with the folders that name them, before they are acknowledged", async () => {
  const c = await marked();
  const [opened, flushed] = [new Map(), new Set()];
  const open = fs.openSync;
  vi.spyOn(fs, "openSync").mockImplementation((path, ...rest) => {
    const descriptor = open(path, ...rest);
    opened.set(descriptor, path);
    return descriptor;
  });
  const named = new Set();
  watch("fsyncSync", (descriptor) => {
    const path = opened.get(descriptor);
    flushed.add(path);
    for (const file of [...flushed]) if (dirname(file) === path) named.add(relative(c.out, file));
  });
  watch("renameSync", (from, to) => flushed.delete(from) && flushed.add(to));
  await setMark(c.out, "ana", "2", { item: "style" });
  await decideOn(c.out, { ...c.decision, credit: "25%" });
  const typed = ["record/marks/ana.json", "record/copies/marks/ana.json", "decisions.yaml", "record/manifest.json"];
  expect([...named]).toEqual(expect.arrayContaining(typed));
});
