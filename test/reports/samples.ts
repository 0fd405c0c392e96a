import { summarise } from "../../graders/reports/class/summary.ts";
import { scoreResult } from "../../graders/scoring/score.ts";

export const CONTEXT = {
  reveal: "verdict",
  rerun: (key) => `goldstar check quint --only ${key}`,
  origins: { "Puzzle.java": "hw 1/Puzzle.java" },
  colour: false,
  env: {},
};

export const PASSED = { status: "passed" };

export const HOSTILE =
  "<b>x</b><script>window.ran=1</script><img src=x onerror=window.ran=1> \x1b[2J ``` ]]> %0A \0\udce0\ud800\uffff\u202e\n" +
  "::error::x\n   ::set-output name=x::y\nsee ##[error]x\r";

export function failed(more = {}) {
  return { status: "failed", cause: "wrong-output", reason: "The output differs.", ...more };
}

/** An assignment with only what scoring and reports read. A check is its id, or an object. */
export function assignmentOf(lines, more = {}) {
  const rubric = lines.map(({ checks = [], ...line }) => ({
    title: line.id,
    counts: "regular",
    allOrNothing: false,
    manual: false,
    withheld: [],
    ...line,
    checks: checks
      .map((check) => (typeof check === "string" ? { id: check } : check))
      .map((check) => ({
        title: check.id,
        key: `${line.id}/${check.id}`,
        weight: 1,
        hidden: false,
        keep: [],
        action: { kind: "run" },
        ...check,
      })),
  }));
  const total = rubric.reduce((sum, line) => sum + (line.counts === "regular" ? line.points : 0), 0);
  return { id: "quint", title: "Quint", total, rubric, handIn: { misnamed: { penalty: 1 } }, ...more };
}

/** Checks that `verdicts` leaves out have passed. */
export function resultOf(assignment, verdicts = {}, more = {}) {
  const all = Object.fromEntries(assignment.rubric.flatMap((line) => line.checks.map(({ key }) => [key, PASSED])));
  return scoreResult({ assignment, student: "s017", verdicts: { ...all, ...verdicts }, ...more });
}

export const QUINT = assignmentOf(
  [
    {
      id: "clues",
      title: "Clues are right",
      points: 10,
      checks: [
        { id: "plain", title: "A guess with no repeats" },
        { id: "repeats", title: "Repeated letters", hint: "A letter of the solution can be matched only once." },
        { id: "secret", title: "Triple letters", hidden: true },
      ],
    },
    {
      id: "game",
      title: "Plays a game",
      points: 4,
      checks: [
        { id: "win", title: "A win" },
        { id: "quit", title: "Quits" },
      ],
    },
    { id: "build", title: "Builds with ant", points: 1, checks: ["jar"] },
    { id: "style", title: "Names and comments", points: 3, manual: true },
  ],
  { late: { perDay: { points: 1.5 } } },
);

export const MISTAKES = {
  "clues/repeats": failed({
    reason: "The value is not the expected one.",
    tried: 'new Puzzle("ABIDE").compareGuess("SPEED")',
    difference: { expected: '"..e.d"', actual: '"..eed"' },
    group: "5f2a91",
  }),
  "clues/secret": failed({ tried: "EERIE", difference: { expected: "E...E", actual: "Ee..E" }, group: "77c0de" }),
  "game/win": failed({
    reason: "The reply to the second guess differs.",
    transcript: [
      { reply: "Guess: " },
      { sent: "speed", reply: "..eed\nGuess: " },
      { sent: "abide", reply: "You won \n" },
    ],
    difference: { expected: "You won", actual: "You won " },
    texts: { expected: "Guess: ..e.d\nGuess: You won\n", actual: "Guess: ..eed\nGuess: You won \n" },
  }),
  "game/quit": failed({
    cause: "crash",
    reason: "The program crashed with a NoSuchElementException.",
    detail: "java.util.NoSuchElementException: No line found\n\tat Puzzle.main(Puzzle.java:31)",
    advice: "It read past the end of its input.",
    location: { file: "Puzzle.java", line: 31 },
  }),
};

export const SELF_CHECK = resultOf(
  QUINT,
  { ...MISTAKES, "build/jar": { status: "skipped", reason: "ant is not installed. Install it: sudo apt install ant" } },
  { notes: ["puzzle.java was graded as Puzzle.java."] },
);

export const FINAL = resultOf(QUINT, MISTAKES, {
  name: "Sample Student",
  daysLate: 1,
  marks: { style: { points: 2, comment: "Clear names. Say why, not what, in comments." } },
  comments: { "clues/repeats": "We go over this in the next lab." },
});

/** A verdict with this text in every field that can hold a student's. */
export function soakedIn(text, more = {}) {
  return failed({
    reason: text,
    tried: text,
    difference: { expected: `a${text}`, actual: text },
    texts: { expected: `a\n${text}`, actual: `b\n${text}` },
    transcript: [{ reply: text }, { sent: text, reply: text }],
    detail: text,
    advice: text,
    location: { file: text, line: 1 },
    group: text,
    answer: text,
    ...more,
  });
}

export function classOf(assignment, results) {
  const byStudent = new Map(results.map((result) => [result.student, result]));
  return { assignment, students: results.map(summarise), resultOf: (student) => byStudent.get(student), folder: "out" };
}
