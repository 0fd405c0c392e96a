import { expect, test } from "vitest";
import { coreQuota, defaultJobs } from "../../graders/grading/jobs.ts";
import { inPool } from "../../graders/grading/pool.ts";
import { showProgress } from "../../graders/grading/progress.ts";

const MB = 2 ** 20;

test("the default number of jobs respects the cores and the memory", () => {
  const checks = [{ action: { kind: "run" }, scene: { limits: { memory: 256 * MB } } }];
  const needing = (language) => ({ toolchain: { language, buildLimits: { memory: 1024 * MB } }, rubric: [{ checks }] });
  expect(defaultJobs(needing("ruby"), { cores: 8, memory: 16_000 * MB })).toBe(8);
  expect(defaultJobs(needing("ruby"), { cores: 64, memory: 1024 * MB })).toBe(3);
  expect(defaultJobs(needing("java"), { cores: 64, memory: 2400 * MB })).toBe(2);
  expect(defaultJobs(needing("java"), { cores: 0.5, memory: 100 * MB })).toBe(1);
});

test("a container's share of the cores is read from either kind of control group", () => {
  const quota = (files) => coreQuota((path) => files[path]);
  expect(quota({})).toBe(Infinity);
  expect(quota({ "/sys/fs/cgroup/cpu.max": "max 100000\n" })).toBe(Infinity);
  expect(quota({ "/proc/self/cgroup": "0::/a/b\n", "/sys/fs/cgroup/a/cpu.max": "150000 100000\n" })).toBe(1.5);
  expect(
    quota({ "/sys/fs/cgroup/cpu/cpu.cfs_quota_us": "200000\n", "/sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n" }),
  ).toBe(2);
});

test("a pool starts nothing after a failure, and waits for what is under way", async () => {
  const finished = [];
  const task = async (n) => {
    if (n === 2) throw new Error("full");
    await new Promise((resolve) => setTimeout(resolve, 5));
    finished.push(n);
  };
  await expect(inPool([1, 2, 3, 4], 2, task)).rejects.toThrow("full");
  expect(finished).toEqual([1]);
});

test.each([
  [false, /^Graded 3\/10 students, about 42 s left\n$/],
  [true, /█+░+ 3\/10 students, about 42 s left$/],
])("time left counts only students who had to run (terminal: %s)", (isTTY, shown) => {
  let [text, time] = ["", 0];
  const write = (more) => {
    text += more;
  };
  const progress = showProgress(10, "students", { isTTY, write }, { now: () => time, env: {} });
  progress.advance(false);
  progress.advance(false);
  time = 6000;
  progress.advance(true);
  expect(text).toMatch(shown);
});
