import { join } from "node:path";
import { expect, test } from "vitest";
import { readExtensions, readTimes } from "../../graders/gradebook/allowances.ts";
import { latenessOf } from "../../graders/gradebook/late.ts";
import { folder } from "../support/cli.ts";

const policy = { due: "2026-10-31T20:00:00", zone: "America/New_York", grace: 0, perDay: { points: 1 } };
const sheet = (text) => join(folder({ "sheet.csv": text }), "sheet.csv");
const timesOf = (...times) =>
  readTimes(sheet(`student;time\n${times.map((time, n) => `s${n};${time}\n`).join("")}`)).map(
    (row) => row.allowance.time,
  );

test.each([
  ["2026-10-01T00:00:00", 0],
  ["2026-10-31T20:00:00", 0],
  ["2026-11-01T00:00:00.900Z", 0],
  ["2026-10-31T20:00:01", 1],
  ["2026-11-01T19:30:00", 1],
  ["2026-11-02T00:30:00Z", 1],
  ["2026-11-01T20:00:01-05:00", 2],
  ["2027-10-31T20:00:00", 365],
])("work handed in at %s is %i days late, across the clock change", async (time, days) => {
  expect(await latenessOf(policy, { time })).toEqual({ kind: "known", days });
});

test("a day that the spring's clock change shortens still ends at the deadline's hour", async () => {
  expect(await latenessOf({ ...policy, due: "2026-03-07T20:00:00" }, { time: "2026-03-08T20:30:00" })).toMatchObject({
    days: 2,
  });
});

test("grace covers the end of each day", async () => {
  const days = async (time) => (await latenessOf({ ...policy, grace: 900_000 }, { time })).days;
  expect(await Promise.all(["2026-10-31T20:15:00", "2026-10-31T20:16:00", "2026-11-01T20:10:00"].map(days))).toEqual([
    0, 1, 1,
  ]);
});

test("a time in the hour that occurs twice is in doubt only where it matters", async () => {
  const time = "2026-11-01T01:30:00";
  expect(await latenessOf(policy, { time })).toMatchObject({ days: 1 });
  expect(await latenessOf(policy, { time }, { due: "2026-11-01T06:00:00Z" })).toMatchObject({ kind: "unsure" });
});

test("staff's time overrules the LMS's", async () => {
  expect(await latenessOf(policy, { time: "2026-12-01T00:00:00", late: true }, { time: policy.due })).toMatchObject({
    days: 0,
  });
});

test.each([
  "2026-11-01 19:30",
  "2026/11/01 19:30:00",
  "1.11.2026 19:30",
  "Nov 1, 2026 at 7:30 pm",
  "Sunday, 1 November 2026, 7:30 PM",
  "01-Nov-2026 19:30",
])("%s is read as the first of November", (time) => expect(timesOf(time)).toEqual(["2026-11-01T19:30:00"]));

test("a date with slashes is read only where another row shows which part is the day", () => {
  expect(timesOf("11/1/2026 12:05 AM", "10/31/2026 9:00")[0]).toBe("2026-11-01T00:05:00");
  expect(timesOf("11/1/2026 12:05", "31/10/2026 9:00")[0]).toBe("2026-01-11T12:05:00");
  expect(() => timesOf("11/1/2026 12:05")).toThrow(/sheet.csv:2: .*the day or the month could come first/);
});

test.each([
  ["2026-11-01", "no time of day"],
  ["2026-02-30 10:00", "not a date and time"],
  ["46327.8125", "not a date and time"],
  ["2026-11-01 19:30 EST", "not a date and time"],
])("the time %s is refused", (time, message) => expect(() => timesOf(time)).toThrow(message));

test("extensions refuse what they cannot read, and name the columns that they do not use", () => {
  expect(() => readExtensions(sheet("student,extra days\na,1.5\n"), policy)).toThrow("whole number of days");
  expect(() => readExtensions(sheet("student,excused\na,maybe\n"), policy)).toThrow("neither yes nor no");
  const { rows, ignored } = readExtensions(sheet("Student,Due,Fre days,Reason\na,2026-11-03,1,flu\n"), policy);
  expect([rows[0].allowance, ignored]).toEqual([{ student: "a", due: "2026-11-03T20:00:00" }, ["Fre days"]]);
});
