import { readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { openLocalObserver } from "../../graders/batch/observer.ts";
import { setMark } from "../../graders/marking/marks.ts";
import { madeCommentsOf, saveMadeComments } from "../../graders/store/marking-files.ts";
import { openOutput } from "../../graders/store/output.ts";
import { Store } from "../../graders/store/store.ts";
import { goldstar, write } from "../support/cli.ts";
import { check, copyOf, course, RIGHT, SILENT, SMALL, SQUARE } from "../support/course.ts";
import { client, DOCS, PROGRAM, RUBRIC, STYLE, serving } from "./support.ts";

const ROSTER =
  "id,name,group\nu101,Zoë Quist,\nu102,Ivo Marsh,\nu103,Pia Roth,\nu104,Uma Vale,red\nu105,Eli Stone,red\nu106,Oda Finch,\n";
const TEAM = { markers: ["ana", "ben"] };
const LONG = Array.from({ length: 12 }, (_, n) => `v${n}=$((n + ${n})); test "$v${n}" = x && echo ${n}`).join("\n");
let c: ReturnType<typeof course>;

const resultIn = (out, id) => openOutput(out).result(id);
const lineIn = (out, id, line = "style") => resultIn(out, id).rubric.find((each) => each.id === line);

beforeAll(async () => {
  c = course(
    { u101: `${PROGRAM}\n${LONG}`, u102: `${PROGRAM}\n${LONG}`, u103: `${SILENT}\nexit 0`, u104: PROGRAM },
    { rubric: RUBRIC },
  );
  write(c.root, {
    "course/fixtures/double/starter/main.sh": "# Doubles a number.\n# Your code.\nexit 0\n",
    "class/u101/ZoeQuist_notes.txt": "by zoe quist (u101), with Ivo Marsh. zquist@example.edu\n",
    "class/u106/first/main.sh": `${SILENT}\n`,
    "class/u106/second/main.sh": `${RIGHT}\n`,
  });
  await c.grade({ roster: c.file("roster.csv", ROSTER) });
});

describe("safety", () => {
  const status = (url, headers = {}, body = undefined) =>
    new Promise((resolve, reject) => {
      const sent = request(url, { headers, method: body ? "POST" : "GET" }, (reply) =>
        resolve(reply.resume().statusCode),
      );
      sent.on("error", reject).end(body);
    });

  test("every path needs a secret, and foreign hosts, foreign origins and large or odd bodies are refused", async () => {
    const { as, out } = await serving(c.out, TEAM);
    const { url } = as("ana");
    const { origin, hostname } = new URL(url);
    const json = { "Content-Type": "application/json" };
    expect(hostname).toBe("127.0.0.1");
    for (const path of ["/", "/app.js", "/api/overview", "/grades.csv", `/${"0".repeat(32)}/`, "//api/session"]) {
      expect([path, await status(origin + path)]).toEqual([path, 403]);
    }
    expect(await status(url, { Origin: origin })).toBe(200);
    expect(await status(url, { Host: "other.example" })).toBe(403);
    expect(await status(url, { Origin: "http://other.example" })).toBe(403);
    expect(await status(url, { Origin: "null" })).toBe(403);
    expect(await status(`${url}record/link.key`)).toBe(404);
    expect(await status(`${url}api/instructor/evenness`)).toBe(403);
    expect(await status(`${url}api/stock`, json, JSON.stringify({ id: "a", text: "x".repeat(70_000) }))).toBe(413);
    for (const body of [
      "{",
      "[]",
      '{"id":"a","text":7}',
      '{"id":"a","text":"x","deduction":{"item":"style","points":9}}',
    ]) {
      expect([body, await status(`${url}api/stock`, json, body)]).toEqual([body, 400]);
    }
    expect(await status(`${url}api/stock`, { "Content-Type": "text/plain" }, '{"id":"a","text":"x"}')).toBe(400);
    expect((await fetch(url)).headers.get("content-security-policy")).toMatch(/default-src 'none'; script-src 'self';/);
    expect(statSync(join(out, "record/link.key")).mode & 0o077).toBe(0);
  });

  test("other machines take an explicit flag, and links last until they are renewed", async () => {
    await expect(serving(c.out, { listen: "127.0.0.1" })).rejects.toThrow("needs --team-url");
    await expect(serving(c.out, { double: 10 })).rejects.toThrow("takes two markers");
    const first = await serving(c.out, { ...TEAM, teamUrl: "https://marks.example" });
    expect(first.as("ana").url).toMatch(/^https:\/\/marks\.example\/[0-9a-f]{32}\/$/);
    const proxied = `http://127.0.0.1:${first.port}${new URL(first.as("ana").url).pathname}`;
    expect(await status(proxied, { Host: "marks.example", Origin: "https://marks.example" })).toBe(200);
    expect(await status(proxied, { Host: "marks.example", Origin: "http://marks.example" })).toBe(403);
    await first.close();
    const secretOf = async (options) => new URL((await serving(c.out, options, first.out)).as("ana").url).pathname;
    expect(await secretOf({})).toBe(new URL(first.as("ana").url).pathname);
    expect(await secretOf({ newLinks: true })).not.toBe(new URL(first.as("ana").url).pathname);
  });

  test("the command prints its link, and a mark that was acknowledged survives kill -9", async () => {
    const out = copyOf(c.out);
    const server = goldstar(["serve", out, "--port", "0", "--no-open"]);
    try {
      const printed = await new Promise((resolve) => server.stdout.once("data", resolve));
      const work = await client(/http\S+/.exec(String(printed))[0]).open("u101");
      await work.mark("style", "fair");
      await work.mark("docs", "1,5");
    } finally {
      server.kill("SIGKILL");
      await server;
    }
    await serving(c.out, {}, out);
    expect(readFileSync(join(out, "grades.csv"), "utf8")).toContain("u101,graded,7.5,");
  });
});

test("a spec's stock comment that takes too much, or repeats an id, is refused", async () => {
  const comments = [
    { id: "a", text: "A.", deduct: 5 },
    { id: "a", text: "B." },
  ];
  const wrong = course({}, { rubric: [SMALL, { ...STYLE, comments }] });
  await expect(wrong.grade()).rejects.toThrow(/takes 5 of 4 points.*duplicate id "a"/s);
});

test("the work comes with its starter lines and its failed checks", async () => {
  const me = (await serving(c.out)).as();
  expect((await me.open("u104")).content.files[0].blocks[0].starter).toEqual([2, 4]);
  expect((await me.open("u103")).content.checks).toMatchObject([{ key: "small/two", status: "failed" }]);
});

test("a stock comment deducts once, from a group too, and an edit reaches everyone after a preview", async () => {
  const { as, out } = await serving(c.out);
  const me = as();
  const stock = { id: "s1", text: "Too long.", deduction: { item: "style", points: 1 } };
  await me.call("stock", stock);
  for (const who of ["u101", "u104"]) {
    const work = await me.open(who);
    await work.comment(`${who}-1`, { stock: "s1" });
    await work.comment(`${who}-2`, { stock: "s1", line: 2, lastLine: 4 });
    await work.mark("docs", "2");
    expect(resultIn(out, who).state).toBe("pending");
    expect((await work.mark("style", "good")).state.stock.map(({ key }) => key)).toEqual(["A", "B"]);
  }
  const scores = () => ["u101", "u104", "u105"].map((id) => resultIn(out, id).score);
  expect(scores()).toEqual([9, 9, 9]);

  const edit = { ...stock, text: "Split it.", deduction: { item: "style", points: 3 } };
  const { moves } = await me.call("stock", { ...edit, preview: true });
  expect(moves.map(({ change }) => change)).toEqual(Array(2).fill("Style: 1 off → 3 off; score 9 → 7"));
  expect(scores()).toEqual([9, 9, 9]);
  await me.call("stock", edit);
  expect(scores()).toEqual([7, 7, 7]);
  expect(lineIn(out, "u105").comment).toBe("−3: Split it.");

  await (await me.open("u101")).mark("style", "fair");
  expect(lineIn(out, "u101").score).toBe(0);
  await setMark(out, "u101", "3", { item: "style" });
  expect(lineIn(out, "u101").score).toBe(3);
  await expect((await me.open("u101")).comment("late", { stock: "style/quote" })).rejects.toThrow("set outright");
});

test("a given stock comment does not lose its deduction by being opened and saved", async () => {
  const work = await (await serving(c.out)).as().open("u101");
  await work.comment("q", { stock: "style/quote" });
  const { state } = await work.comment("q", { text: "Quote this.", line: 2 });
  expect(state.comments).toMatchObject([{ line: 2, stock: "style/quote", deduction: { points: 0.5 } }]);
  await expect(work.comment("q", { text: "Quote that." })).rejects.toThrow("would lose its deduction");
});

test("an edit that a killed server had not sent is finished at the next start, and damaged files are mended", async () => {
  const first = await serving(c.out);
  await first.as().call("stock", { id: "s1", text: "Hard-coded.", deduction: { item: "small", points: 1 } });
  await (await first.as().open("u101")).comment("c1", { stock: "s1" });
  await first.close();
  const { out } = first;
  const store = new Store(out);
  saveMadeComments(store, [{ ...madeCommentsOf(store)[0], deduction: { item: "small", points: 3 }, unsent: true }]);
  for (const name of ["stock", "team"]) truncateSync(join(out, `record/marking/${name}.json`), 20);
  const said = [];
  await c.grade({ out, announce: (lines) => said.push(...lines) });
  expect(said.join()).toContain("record/marking/stock.json and record/marking/team.json");
  expect(lineIn(out, "u101", "small").score).toBe(3);
  await (await serving(c.out, {}, out)).close();
  expect(lineIn(out, "u101", "small").score).toBe(1);

  for (const top of ["record", "record/copies"]) writeFileSync(join(out, top, "marking/stock.json"), "");
  await c.grade({ out });
  await expect(serving(c.out, {}, out)).rejects.toThrow("No mark is lost");
});

test("comments that like code was given are offered, and others are not", async () => {
  const me = (await serving(c.out)).as();
  await (await me.open("u101")).comment("c1", { text: "Check what was read." });
  await (await me.open("u101")).comment("c2", { text: "Needless.", line: 4 });
  const { id } = await me.open("u103");
  const offered = await me.call(`work/${id}/suggestions`, { code: "read count; echo $((count * count))" });
  expect(offered).toEqual([{ text: "Check what was read." }]);
});

test("marks and comments are undone in turn, but never over somebody else's change", async () => {
  const { as, out } = await serving(c.out, { markers: ["ana"] });
  const work = await as("ana").open("u104");
  const changes = [
    await work.mark("style", "good"),
    await work.comment("c1", { stock: "style/quote" }),
    await work.mark("style", "fair"),
    await work.change({ kind: "uncomment", id: "c1" }),
  ];
  const seen = [];
  for (const { undo } of changes.toReversed()) {
    await work.change(undo);
    seen.push(lineIn(out, "u105").score);
  }
  expect(seen).toEqual([1.5, 3.5, 4, null]);

  const { undo } = await work.mark("style", "fair");
  const regraded = await as().open("u104");
  await expect(regraded.mark("style", "good")).rejects.toThrow("ana has marked this already");
  await expect(regraded.change({ kind: "regrade", item: "style", mark: "3", reason: " " })).rejects.toThrow("reason");
  await expect(work.change({ kind: "regrade", item: "small", mark: "3", reason: "x" })).rejects.toThrow("403");
  const { state } = await regraded.change({ kind: "regrade", item: "style", mark: "3", reason: "Upheld." });
  expect(state.history.slice(-2).map((line) => line.slice(18))).toEqual([
    "Style: 2 of 4 (fair), by ana",
    "Style: 3 of 4, by instructor. Upheld.",
  ]);
  await expect(work.change(undo)).rejects.toThrow("instructor has changed that since");
  await expect(work.mark("style", "good")).rejects.toThrow("409");
  expect(lineIn(out, "u105").score).toBe(3);
});

test("a marker has a pile of their own, by student or by line, and can take more", async () => {
  const { as, out, close } = await serving(c.out, TEAM);
  const [anas, bens] = [await as("ana").works(), await as("ben").works()];
  expect(new Set([...anas, ...bens].map(({ id }) => id)).size).toBe(4);
  await expect(as("ana").open(bens[0].id)).rejects.toThrow("another marker's pile");
  const late = await as("ben").open(bens[1].id);
  expect((await as("ana").call("take-more", {})).progress).toMatchObject([{ total: 3 }, { total: 1 }]);
  await expect(late.mark("docs", "1")).rejects.toThrow("another marker's pile");
  await close();

  const byLine = await serving(c.out, { share: "line" }, out);
  const work = await byLine.as("ben").open("u101");
  expect(work.state.items.map(({ id }) => id)).toEqual(["docs"]);
  await expect(work.mark("style", "good")).rejects.toThrow("not yours");
  await expect(work.comment("c1", { stock: "style/quote" })).rejects.toThrow("another marker has");
  expect((await work.mark("docs", "2")).state.progress).toEqual({ marker: "ben", done: 1, total: 4 });
});

test("a second marking is blind and changes no score, and the instructor settles a disagreement", async () => {
  const { as, out } = await serving(c.out, { ...TEAM, double: 100 });
  const mark = async (isSecond) => {
    for (const [name, level] of [
      ["ana", "good"],
      ["ben", "fair"],
    ]) {
      for (const { id } of await as(name).works()) {
        const work = await as(name).open(id);
        if (work.state.items[0].isSecond !== isSecond) continue;
        expect(work.state).toMatchObject({ score: null, comments: [], items: [{ deducted: 0 }, {}] });
        expect(work.state.items.map((item) => item.mark)).toEqual([undefined, undefined]);
        await work.comment(`${name}-${id}`, { text: isSecond ? "Second thoughts." : "First thoughts." });
        await work.mark("style", level);
        await work.mark("docs", work.state.label.includes("u103") ? "0" : "2");
      }
    }
  };
  await mark(false);
  const before = resultIn(out, "u101");
  await mark(true);
  expect(resultIn(out, "u101")).toEqual(before);
  expect(readFileSync(openOutput(out).feedback("u101"), "utf8").match(/\w+ thoughts/g)).toEqual(["First thoughts"]);

  const { lines, disagreements } = await as().call("instructor/evenness");
  expect(lines).toMatchObject([
    {
      id: "style",
      pairs: 4,
      same: 0,
      alpha: -0.75,
      leans: [
        { marker: "ana", lean: 1 },
        { marker: "ben", lean: -1 },
      ],
    },
    { id: "docs", pairs: 4, same: 4, alpha: 1 },
  ]);
  const { work, second } = disagreements.find((each) => each.work.label.includes("u101"));
  await (await as().open(work.id)).change({
    kind: "regrade",
    item: "style",
    mark: `${second.score}`,
    reason: "Settled.",
  });
  const after = await as().call("instructor/evenness");
  expect([after.lines[0].alpha, after.disagreements.at(-1).settled.score]).toEqual([-0.75, second.score]);
  expect(lineIn(out, "u101").score).toBe(second.score);
});

test("like code is listed only while its marks are unlike", async () => {
  const me = (await serving(c.out)).as();
  for (const [who, level] of [
    ["u101", "good"],
    ["u102", "fair"],
    ["u103", "fair"],
  ])
    await (await me.open(who)).mark("style", level);
  const [{ sides }, ...others] = await me.call("instructor/unlike-marks");
  expect([sides.map(({ label }) => label).sort(), others]).toEqual([["u101 (Zoë Quist)", "u102 (Ivo Marsh)"], []]);
  await (await me.open("u102")).mark("style", "good");
  expect(await me.call("instructor/unlike-marks")).toEqual([]);
});

test("in anonymous marking, no answer holds a name or an id", async () => {
  const me = (await serving(c.out, { anonymous: true })).as();
  const [{ check, id: group }] = await me.call("instructor/mistakes");
  const answers = [
    await me.call("overview"),
    await me.call(`instructor/mistake?check=${check}&group=${group}`),
    await me.call("instructor/decide", { check, group, credit: "50%", preview: true }),
  ];
  for (const { id } of await me.works()) {
    const work = await me.open(id);
    answers.push(
      work,
      await work.mark("style", "99").catch(String),
      await work.comment("c", { text: "Hm.", line: 999 }).catch(String),
    );
  }
  const text = JSON.stringify(answers);
  expect(text).toContain("[hidden]_notes.txt");
  expect(text).toContain("by [hidden] ([hidden]), with [hidden]. [hidden]");
  expect(text).not.toMatch(/u10\d|zo[eë]|quist|ivo\b|marsh|roth|vale\b|stone|finch/i);
});

test("in anonymous marking, a marker's words come back whole, and the mask is never saved in their place", async () => {
  const me = (await serving(c.out, { anonymous: true })).as();
  const work = await me.open((await me.works()).find(({ state }) => state === "pending").id);
  const text = "Variable names: too short.";
  await work.change({ kind: "remark", item: "style", text });
  const { state } = await work.comment("c", { text });
  expect([state.comments[0].text, state.items.find(({ id }) => id === "style").comment]).toEqual([text, text]);
  await expect(work.comment("c", { text: "Good, [hidden]!" })).rejects.toThrow("[hidden] stands for");
  await expect(work.change({ kind: "remark", item: "style", text: "[hidden]" })).rejects.toThrow("[hidden] stands for");
});

test("a shared mistake is previewed, decided and taken back", async () => {
  const { as, out } = await serving(c.out);
  const [{ check, id: group }] = await as().call("instructor/mistakes");
  const decide = (more) => as().call("instructor/decide", { check, group, ...more });
  expect((await decide({ credit: "50%", preview: true })).moves).toEqual([
    { label: "u103 (Pia Roth)", change: "pending (0 so far) → pending (2 so far)" },
  ]);
  expect(resultIn(out, "u103").autoScore).toBe(0);
  await decide({ credit: "50%" });
  expect(resultIn(out, "u103").autoScore).toBe(2);
  const { undo } = await decide({ credit: "75%" });
  await as().call("instructor/undecide", undo);
  expect(resultIn(out, "u103").autoScore).toBe(2);
  await expect(as().call("instructor/undecide", undo)).rejects.toThrow("changed since");
  await decide({ undo: true });
  expect(resultIn(out, "u103").autoScore).toBe(0);
});

test("a held student's version is chosen, stays chosen through a regrade, and keeps its marks to itself", async () => {
  const { as, out } = await serving(c.out);
  const choose = async (side) => {
    const { id, state } = await as().open("u106");
    await as().call(`instructor/version/${id}`, { side, submission: state.submission });
  };
  const { versions } = (await as().open("u106")).content;
  expect(versions).toEqual({ names: ["first/", "second/"], difference: expect.stringContaining("+ read n; echo") });
  await choose("b");
  await (await as().open("u106")).mark("style", "good");
  await (await as().open("u106")).mark("docs", "2");
  await c.grade({ out });
  expect(resultIn(out, "u106")).toMatchObject({
    score: 10,
    notes: expect.arrayContaining([expect.stringContaining("left out first/")]),
  });
  await choose("neither");
  expect(resultIn(out, "u106").state).toBe("held");
  await choose("a");
  expect(resultIn(out, "u106")).toMatchObject({ state: "pending", autoScore: 0 });
});

test("people mark while grade runs, and meet its new students, new questions and replaced work", async () => {
  const own = course({ ana: PROGRAM, ben: PROGRAM }, { rubric: RUBRIC });
  await own.grade();
  const me = (await serving(own.out, {}, own.out)).as();
  const [ana, ben] = [await me.open("ana"), await me.open("ben")];
  await ben.comment("c1", { stock: "style/quote" });
  own.handIn({ ben: SQUARE, cy: RIGHT });
  write(own.root, {
    "course/graders/scripts/ask.js":
      'export const play = () => 1; export const judge = () => ({ status: "review", reason: "Look." });',
  });
  const asks = { id: "plot", points: 2, checks: [{ id: "look", script: "ask.js" }] };
  own.spec({
    rubric: [
      { ...SMALL, checks: [check("two", 2)] },
      { ...STYLE, comments: [{ id: "quote", text: "Quotes.", deduct: 1 }] },
      DOCS,
      asks,
    ],
  });
  const openObserver = async (assignment, settings) => {
    await ana.comment("c2", { stock: "style/quote" });
    await ana.mark("style", "good");
    expect((await me.call("overview")).behind).toBe("grading");
    return openLocalObserver(assignment, settings);
  };
  await own.grade({ openObserver });
  expect(lineIn(own.out, "ana")).toMatchObject({ score: 3, comment: "−1: Quotes." });
  expect((await me.call("overview")).progress).toMatchObject([{ total: 3 }]);
  await (await me.open("cy")).mark("plot/look", "1.5");
  expect(lineIn(own.out, "cy", "plot").score).toBe(1.5);

  await expect(ben.mark("style", "good")).rejects.toThrow("has been replaced");
  const { state } = await (await me.open("ben")).mark("style", "good");
  expect(state).toMatchObject({ comments: [{ earlierPlace: "main.sh, line 3" }], items: [{ score: 4 }, {}, {}] });
  expect(state.notes.join()).toContain("deductions no longer count");
});
