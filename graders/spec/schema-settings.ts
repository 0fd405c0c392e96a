// The settings that a spec, a rubric line and a check share.
import Type, { type Static } from "typebox";
import type { Json } from "../model/data.ts";
import { CAUSES } from "../model/observation.ts";
import { about, either, keys, languageKeys, list, named, oneOf, optional, text } from "./schema-parts.ts";

export const Flag = Type.Boolean();
export const Words = text({ minLength: 1 });
export const Names = named("names", either(Words, list(Words)));
export const Points = Type.Number({ minimum: 0 });
export const Id = text({
  pattern: "^[A-Za-z0-9][A-Za-z0-9_.-]*$",
  form: "letters, digits, - and _, such as to-string",
});
export const Duration = text({
  pattern: "^\\d+(\\.\\d+)? ?(ms|s|m|min|h)$",
  form: "a time with its unit, such as 2s or 500ms",
});
export const Command = Names;
export const Count = Type.Integer({ minimum: 1 });
export const Seed = Type.Integer({ minimum: 0, maximum: 2 ** 31 - 1 });
export const Data = Type.Unsafe<Json>({});
const Size = text({ pattern: "^\\d+(\\.\\d+)? ?([kKmMgG]i?)?[bB]$", form: "a size with its unit, such as 256MB" });
export const Exit = text({
  pattern: "^(\\d+|success|nonzero|golden|\\{\\{.+\\}\\})$",
  form: "a number, success, nonzero or golden",
});
export const Content = named(
  "content",
  either(text(), keys({ from: about("A file in fixtures/<id>/inputs/.", Words) })),
);

const otherLimits = {
  memory: optional("Memory.", Size),
  output: optional("Bytes printed.", Size),
  processes: optional("Processes and threads.", Count),
  disk: optional("Bytes written to files.", Size),
  files: optional("Files created.", Count),
};
export const Limits = named("limits", keys({ time: optional("CPU time.", Duration), ...otherLimits }));

const RelativeTime = keys({
  "times-reference": about("This many times the reference's slowest run.", Type.Number({ minimum: 1, maximum: 1000 })),
  "at-least": optional("The least that the limit may be. 1s by default.", Duration),
  also: optional("Names or globs of correct sample submissions that are timed too. The slowest counts.", Names),
});
const RunLimits = named(
  "run-limits",
  keys({
    time: optional("CPU time, or a multiple of the reference's.", either(Duration, RelativeTime)),
    ...otherLimits,
  }),
);

/** How a program is built and started, where that is not the spec's own. */
export const toolchainKeys = {
  version: optional("The language version.", Words),
  flags: optional("Compiler or interpreter flags.", Names),
  packages: optional("Packages of the language's own package manager that must be installed.", Names),
  tools: optional("Programs that `build` and `command` call, beyond their first word.", Names),
  build: optional("Builds the program: a command line, or a list of arguments.", Command),
  command: optional("Starts the program: a command line, or a list of arguments.", Command),
  main: optional("The file that is run, or the class in a language that runs classes.", Words),
};

const Validator = keys({
  from: optional("Its source file, or the folder of them, in fixtures/<id>/inputs/.", Words),
  language: optional("By default, the one that its files' names show.", Words),
  ...toolchainKeys,
  args: optional("Arguments that follow the input, the answer and the feedback folder.", Type.Array(text())),
  interactive: optional("It talks to the program, which never sees the input.", Flag),
  "out-of": optional(
    "The number in score.txt that earns all of a check's points.",
    Type.Number({ exclusiveMinimum: 0 }),
  ),
  passes: optional("How many times it may have the program run, by writing nextpass.in. 1 by default.", Count),
  limits: optional("What it may use.", Limits),
});

const StaffFile = named(
  "staff-file",
  either(
    Words,
    keys({
      file: about("Its name in the work folder.", Words),
      from: optional("The file in fixtures/<id>/inputs/, if that has another name.", Words),
      text: optional("Its content, in place of a fixture.", text()),
      "if-missing": optional("Use it only where the student has no such file.", Flag),
      "second-try": optional("As if-missing; and a check that fails with the student's may pass with this one.", Flag),
      hidden: optional("A solution: left out of bundles, and used only for a second try at a failed check.", Flag),
      "as-is": optional("Keep its encoding and line ends.", Flag),
    }),
  ),
);

const Compare = named(
  "compare",
  keys({
    exact: optional("Trailing blanks and the final newline count. CRLF still equals LF.", Flag),
    bytes: optional("Every byte counts, line ends too.", Flag),
    "ignore-case": optional("Capitals do not count.", Flag),
    "ignore-whitespace": optional("No white space counts, in text or in shown strings.", Flag),
    trim: optional("White space at the very start and end of the text does not count.", Flag),
    tokens: optional("White space only separates words and numbers: its amount and kind do not count.", Flag),
    unordered: optional("Lines, and the items of a shown list, may come in any order.", Flag),
    "row-order": optional(
      "The order of a table's rows counts. Name the columns that it is sorted by, and rows that tie may come in any order.",
      either(Flag, either(Words, list(Words))),
    ),
    "column-names": optional("The names of a query's columns count, though not their capitals.", Flag),
    "column-order": optional("The order of a table's columns counts.", Flag),
    index: optional("Whether a data frame's index counts. By default it does, unless it is plain row numbers.", Flag),
    tolerance: optional("Numbers may differ by this much.", Points),
    "relative-tolerance": optional("Numbers may differ by this share of the expected one.", Points),
    ignore: optional("A pattern whose matches do not count within a line, though feedback shows them.", Words),
    mask: optional("Patterns whose matches are left out of the comparison.", Names),
    columns: optional(
      "A shown string is a row with one character for each name, and feedback names the first that differs.",
      keys({
        title: about("What the columns are, such as guess.", Words),
        names: about("One for each character.", list(Words)),
      }),
    ),
  }),
);

/** Allowed on the spec, a rubric line and a check. The innermost wins; code and staff files add up. */
export const settings = {
  main: optional(
    "The file that is run, or the class in a language that runs classes. By default, the first of `files`.",
    Words,
  ),
  limits: optional("What each run may use.", RunLimits),
  "staff-files": optional(
    "Fixtures, or folders of them, laid over the student's files.",
    either(Words, list(StaffFile)),
  ),
  preload: optional("Code loaded before the program. It may call `show`.", Content),
  setup: optional("Code that runs before each probe or query, and is left out of feedback.", Content),
  seed: optional("Seeds the program's random numbers.", Seed),
  database: optional("What queries run on: a database file in fixtures/<id>/inputs/, or scripts that make one.", Names),
  ...languageKeys("scene"),
  compare: optional("How text and values are compared.", Compare),
  validator: optional(
    "A program in fixtures/<id>/inputs/ that judges the output of each run: exit status 42 accepts it, and 43 rejects it.",
    named("validator", either(Words, Validator)),
  ),
};

// A pattern, since an enum would also refuse the list that may stand in its place.
const Cause = text({ pattern: `^(${CAUSES.join("|")})$`, form: `one of ${CAUSES.join(", ")}` });
const Hint = named(
  "hint",
  either(
    Words,
    list(
      keys({
        text: about("What the student reads.", Words),
        when: optional("Only for a failure with this cause, or one of these.", either(Cause, list(oneOf(...CAUSES)))),
        mentions: optional("Only if the error message holds this text, or one of these.", Names),
      }),
    ),
  ),
);

/** Allowed on a rubric line, for all its checks, and on a check. */
export const marks = {
  command: optional("Starts the program, in place of the spec's way: a command line, or a list of arguments.", Command),
  hint: optional("Shown with a failure. Of a list, the first whose `when` and `mentions` fit is shown.", Hint),
  hidden: optional("Left out of students' bundles. Feedback shows only the title and the verdict.", Flag),
  requires: optional("Counts only if these passed: a check of the same line, line/check, or a whole line.", Names),
};

export type WrittenValidator = Static<typeof Validator>;
