import { expect, test } from "vitest";
import { brightspace } from "../../graders/submissions/downloads/brightspace.ts";
import { readTime } from "../../graders/submissions/downloads/written-time.ts";

test.each([
  "Tuesday, 3 March 2026, 9:05 PM",
  "Tuesday, March 3, 2026, 9:05 PM",
  "Tuesday, March 03, 2026, 9:05\u202fpm",
  "Tue Mar 3rd 2026 at 21:05",
  "9:05 p.m., March 3, 2026",
  "Dienstag, 3. März 2026, 21:05",
  "mardi 3 mars 2026, 21:05",
  "mar. 3 mars 2026 à 21 h 05",
  "martes, 3 de marzo de 2026, 9:05 p. m.",
  "martedì, 3 marzo 2026, 21:05",
  "dinsdag, 3 maart 2026, 21:05",
  "terça-feira, 3 mar. 2026, 21:05",
  "wtorek, 3 marca 2026, 21:05",
  "tiistaina 3. maaliskuuta 2026, 21.05",
  "вторник, 3 марта 2026, 21:05",
  "3 Mart 2026, Salı, 9:05 PM",
  "2026. március 3., kedd, 21:05",
  "2026年 03月 3日(火曜日) 21:05",
  "2026년 3월 3일 오후 9:05",
  "3/3/2026 21:05",
])("%s is the evening of the third of March", (text) => {
  expect(readTime(text)).toEqual({ time: "2026-03-03T21:05:00" });
});

test("a time that Node writes in any of these languages is read back, in every month", () => {
  for (const locale of "en de fr es it nl pt pl cs hr sv da nb fi ru uk el tr hu ro ca ja zh ko id".split(" ")) {
    const format = new Intl.DateTimeFormat(locale, { dateStyle: "full", timeStyle: "short", timeZone: "UTC" });
    for (let month = 0; month < 12; month++) {
      const moment = new Date(Date.UTC(2027, month, 2 * month + 1, 2 * month, 30));
      const text = format.format(moment);
      expect(readTime(text), text).toEqual({ time: moment.toJSON().slice(0, 19) });
    }
  }
});

test.each([
  ["3/4/2026 21:05", "ambiguous"],
  ["3 March 2026", "no-clock"],
  ["3 March 2026, 9:05 PM EST", "unreadable"],
  ["3 March 2569, 21:05", "unreadable"],
  ["3 listopada 2026, 21:05", "unreadable"],
  ["31 April 2026, 21:05", "unreadable"],
])("%s is not guessed at", (text, problem) => {
  expect(readTime(text)).toEqual({ problem });
});

test.each(["Mar 3, 2026 905 PM", "3 March 2026 905 PM", "3 mars 2026 2105", "3 de marzo de 2026 905 p. m."])(
  "Brightspace's %s is read",
  (time) => {
    const [piece] = brightspace([{ kind: "file", name: `81-44 - Ada Example - ${time} - a - b.py` }]).pieces;
    expect(piece).toMatchObject({
      student: { name: "Ada Example", submitted: "2026-03-03T21:05:00" },
      path: "a - b.py",
    });
  },
);
