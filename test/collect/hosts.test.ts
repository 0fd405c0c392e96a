import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { goldstar } from "../support/cli.ts";
import { RIGHT, SQUARE, snapshot } from "../support/course.ts";
import { EARLY, gitCourse, ON_TIME, TWO_DAYS_LATE } from "./support.ts";

const TOKEN = "synthetic-token-1234";
const work = (program) => ({ "main.sh": `${program}\n` });
afterEach(() => vi.unstubAllEnvs());

/** A server of this test's own, on loopback. `answer` gives a status, headers and a body. */
async function serve(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    requests.push({ url, headers: request.headers });
    const [status, headers = {}, body = ""] = answer(url, request.headers);
    response.writeHead(status, headers).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

const HOSTS = {
  github: {
    token: "GITHUB_TOKEN",
    studentIn: (url) => /^\/v\/repos\/hosted\/hw-(\w+)\/activity$/.exec(url.pathname)?.[1],
    item: ([timestamp, before, after]) => ({
      ref: "refs/heads/main",
      timestamp,
      before: before ?? "0".repeat(40),
      after,
      activity_type: before ? "push" : "branch_creation",
    }),
    limited: () => [403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": `${Math.floor(Date.now() / 1000) - 5}` }],
  },
  gitlab: {
    token: "GITLAB_TOKEN",
    studentIn: (url) => /^\/v\/projects\/hosted%2Fhw-(\w+)\/events$/.exec(url.pathname)?.[1],
    item: ([created_at, commit_from, commit_to]) => ({
      created_at,
      push_data: { ref_type: "branch", ref: "main", commit_from: commit_from ?? null, commit_to },
    }),
    limited: () => [429, { "retry-after": "0" }],
  },
};

/** Serves each student's pushes, newest first and one to a page. `troubles` are answered first. */
function pushesFrom({ studentIn, item }, pushes, troubles = []) {
  return serve((url, { authorization }) => {
    if (authorization !== `Bearer ${TOKEN}`) return [401];
    if (troubles.length > 0) return troubles.shift();
    const own = pushes[studentIn(url)]?.toReversed();
    if (own === undefined) return [404];
    const page = Number(url.searchParams.get("page") ?? 0);
    url.searchParams.set("page", page + 1);
    return [200, page + 1 < own.length ? { link: `<${url}>; rel="next"` } : {}, JSON.stringify([item(own[page])])];
  });
}

test.each(Object.keys(HOSTS))("%s's record of pushes outranks a commit's date", async (kind) => {
  const host = HOSTS[kind];
  const c = gitCourse(["slow", "forced", "gap", "unknown"]);
  const [slow, forced, gap] = ["slow", "forced", "gap", "unknown"].map((id) => [
    c.repos[id].commit(work(SQUARE), EARLY),
    c.repos[id].commit(work(RIGHT), ON_TIME, id === "forced" ? { from: null } : {}),
  ]);
  const twoPushes = ([first, second]) => [
    [EARLY, undefined, first],
    [TWO_DAYS_LATE, first, second],
  ];
  const pushes = { slow: twoPushes(slow), forced: twoPushes(forced), gap: twoPushes(gap).slice(0, 1) };
  const { origin, requests } = await pushesFrom(host, pushes, [host.limited(), [502]]);
  vi.stubEnv("GH_TOKEN", "");
  vi.stubEnv(host.token, TOKEN);
  const options = { host: kind, api: `${origin}/v` };

  const found = await c.collect(options);
  expect(found.slow.commit).toMatchObject({ id: slow[0], evidence: "push", time: EARLY });
  expect(found.slow.notes.join()).toContain("claims to be on time");
  expect(found.forced.commit).toMatchObject({ id: forced[0], evidence: "push" });
  // The record lacks the second push, so it proves nothing against that commit.
  expect(found.gap.commit).toMatchObject({ id: gap[1], evidence: "commit-date" });
  expect(found.unknown).toMatchObject({
    commit: { evidence: "commit-date" },
    warnings: [expect.stringContaining("status 404")],
  });

  requests.length = 0;
  const late = await c.collect({ ...options, late: true });
  expect(late.slow.commit).toMatchObject({ id: slow[1], evidence: "push", time: TWO_DAYS_LATE });
  expect(requests.map(({ url }) => host.studentIn(url)).sort()).toEqual(["gap", "unknown"]);
  expect((await c.collect()).slow.commit).toMatchObject({ id: slow[0], evidence: "push" });
  expect(Object.values(snapshot(c.submissions)).filter((text) => text.includes(TOKEN))).toEqual([]);
});

test.each([
  ["refuses the token", [401], "refused the token", 1],
  ["asks for an hour's wait", [429, { "retry-after": "3600" }], "rate limit", 1],
  ["answers with a page", [200, {}, "<html>"], "not a list", 2],
])("a host that %s leaves the weaker evidence, and says so", async (_what, answer, said, asked) => {
  const c = gitCourse(["ada", "bo"]);
  for (const repo of Object.values(c.repos)) repo.commit(work(RIGHT), ON_TIME);
  const { origin, requests } = await serve(() => answer);
  const { bo } = await c.collect({ host: "github", api: origin, jobs: 1 });
  expect(bo).toMatchObject({ commit: { evidence: "commit-date" }, warnings: [expect.stringContaining(said)] });
  expect(requests).toHaveLength(asked);
});

test("a token follows no link to another server", async () => {
  const c = gitCourse(["ada"]);
  c.repos.ada.commit(work(RIGHT), ON_TIME);
  const other = await serve(() => [200, {}, "[]"]);
  const { origin } = await serve(() => [200, { link: `<${other.origin}/more>; rel="next"` }, "[]"]);
  expect((await c.collect({ host: "github", api: origin })).ada.warnings.join()).toContain("links to another host");
  expect(other.requests).toEqual([]);
});

test("a password in the pattern is used, and is never stored or printed", async () => {
  const c = gitCourse(["ada", "bo"]);
  c.repos.ada.commit(work(RIGHT), ON_TIME);
  c.repos.ada.git("update-server-info");
  const { origin } = await serve(({ pathname }, { authorization }) => {
    if (authorization !== `Basic ${btoa(`staff:${TOKEN}`)}`) return [401, { "www-authenticate": "Basic" }];
    const path = join(c.root, "hosted", pathname);
    return existsSync(path) ? [200, {}, readFileSync(path)] : [404];
  });
  const url = `${origin.replace("//", `//staff:${TOKEN}@`)}/hw-{github}.git`;
  const env = { GIT_CONFIG_GLOBAL: "/dev/null", no_proxy: "127.0.0.1" };
  const { all } = await goldstar(c.collectArgs("--url", url), { all: true, env });
  expect(all).toContain("2 students, 1 collected, 1 not reached.");
  await c.grade();
  expect(c.result("ada").commit.repository).toBe(`${origin}/hw-ada.git`);
  const texts = [all, ...Object.values(snapshot(c.submissions)), ...Object.values(snapshot(c.out))];
  expect(texts.filter((text) => text.includes(TOKEN))).toEqual([]);
});
