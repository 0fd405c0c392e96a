// The keys of a check, and of each kind of check.
import Type, { type Static } from "typebox";
import { LANGUAGE_CONSTRUCTS } from "../languages/table.ts";
import { TABLE_ASPECTS } from "../model/query.ts";
import { about, either, keys, list, mapOf, named, oneOf, optional, text } from "./schema-parts.ts";
import {
  Command,
  Content,
  Count,
  Data,
  Exit,
  Flag,
  Id,
  marks,
  Names,
  Seed,
  settings,
  Words,
} from "./schema-settings.ts";

const match = {
  golden: optional("The same as the reference's.", Type.Literal(true)),
  equals: optional("All of it is this text.", text()),
  from: optional("All of it is the text of this file in fixtures/<id>/inputs/.", Words),
  contains: optional("This text occurs in it.", Words),
  pattern: optional("This RE2 pattern occurs in it. ^ and $ match at each line.", Words),
  description: optional("How feedback names the pattern: the output should contain ...", Words),
  "ignore-case": optional("Capitals do not count.", Flag),
};
const Match = named("match", either(text(), keys(match)));
const expectation = {
  ...match,
  not: optional("This must not hold.", Match),
  "any-of": optional("One of these must hold.", list(Match)),
};
const Expectation = named("expectation", either(text(), keys(expectation)));
const FileExpectation = either(
  text(),
  keys({ ...expectation, exists: optional("Whether it is written, whatever it holds.", Flag) }),
);
const Values = either(
  Type.Array(Data),
  keys({
    golden: match.golden,
    "any-of": optional("Each list of values that is right.", list(Type.Array(Data))),
  }),
);

const Expect = keys({
  stdout: optional("What is printed: the whole text, or a match such as { golden: true }.", Expectation),
  stderr: optional("What is printed as errors.", Expectation),
  exit: optional(
    "The exit status: a number, nonzero or golden. `success` is 0, and calls any other status a crash.",
    Exit,
  ),
  files: optional("The files that are written, by name.", mapOf(FileExpectation)),
  values: optional("The values that are shown, as a list; or { golden: true }; or { any-of: [list, ...] }.", Values),
});

const Args = optional("Command-line arguments.", Type.Array(text()));
const Run = either(Type.Null(), keys({ args: Args, stdin: optional("Its input.", Content) }));
const Steps = list(
  named(
    "step",
    keys({
      send: optional("A line to type once the program waits for one.", text()),
      expect: optional("What it printed since the last line was typed. Plain text must occur in it.", Expectation),
    }),
  ),
);
const Dialogue = either(Steps, keys({ args: Args, steps: about("Lines to type, and replies to expect.", Steps) }));

const RequiredType = keys({
  type: optional("Its name. Leave it out for top-level functions.", Words),
  kind: optional("What it is declared as.", oneOf("class", "interface", "enum", "record", "module")),
  visibility: optional("Who may use it.", oneOf("public", "protected", "package", "private")),
  parents: optional("Types that it extends, implements or includes, directly or not.", Names),
  "not-parents": optional("Types that it must not extend.", Names),
  members: optional(
    "Declarations, such as `private char[] letters` or `area(w, h)`. What is left out is free.",
    list(Words),
  ),
});

const Construct = oneOf(
  "loop",
  "for",
  "while",
  "if",
  "switch",
  "recursion",
  "class",
  "function",
  "lambda",
  "try",
  "throw",
  "global",
  "break",
  "goto",
  "comprehension",
  ...Object.keys(LANGUAGE_CONSTRUCTS),
);
const Pattern = named(
  "source-pattern",
  keys({
    uses: optional("A construct.", Construct),
    calls: optional("A function or method, such as `sort` or `Arrays.sort`.", Words),
    imports: optional("A module, package or header.", Words),
    query: optional("A tree-sitter query.", Words),
    within: optional("Look only inside the function, method or class of this name.", Words),
    description: optional("How feedback names the pattern.", Words),
  }),
);
const Source = keys({
  files: optional("Names or globs. By default, the spec's `files` and the student's helpers that they use.", Names),
  must: optional("Each must occur.", list(Pattern)),
  "must-not": optional("None may occur.", list(Pattern)),
});

const Price = Type.Number({ exclusiveMinimum: 0 });
const Lint = either(
  Words,
  keys({
    command: about("The linter and its options. The names of the student's files are added.", Command),
    files: optional("Names or globs. By default, the spec's sources and the student's helpers that they use.", Names),
    price: optional("The points that each finding costs. By default, one finding costs the whole cap.", Price),
    cap: optional("The most points that findings cost together. By default, all of the check's.", Price),
    "per-rule": optional("How many findings of one rule are charged.", Count),
    pattern: optional("An RE2 pattern for a line of its output, with the groups file, line and message.", Words),
    "allow-suppression": optional("Comments that switch the linter off have their effect.", Flag),
  }),
);

const Build = either(
  Type.Null(),
  keys({
    command: optional("Run in the student's folder. By default, the spec's `build`.", Command),
    makes: optional("Names or globs of files that it must write.", Names),
  }),
);
const Script = either(
  Words,
  keys({
    file: about("Its path below graders/scripts/.", Words),
    play: optional("The export that plays, if not `play`.", Words),
    judge: optional("The export that judges, if not `judge`.", Words),
    params: optional("Given to both.", Data),
  }),
);
const testCommand = {
  command: optional("Any test runner, in place of the language's own.", Command),
  report: optional("Its JUnit XML, TAP or Go JSON: a file, a glob, or stdout, which is the default.", Words),
};
const Suite = either(
  either(Words, list(Words)),
  keys({
    files: optional("Test files, or folders of them, in fixtures/<id>/inputs/.", Names),
    ...testCommand,
    tests: optional("Count only the tests with these names, numbers or tags. * stands for any text.", Names),
    except: optional("Do not count these tests.", Names),
    visibility: optional("Count only the tests that are marked so.", oneOf("visible", "hidden")),
    weights: optional("Whether the tests' own weights and visibility apply.", Flag),
  }),
);
const StudentTests = keys({
  files: about("The student's test files.", Names),
  ...testCommand,
  correct: optional("A folder in fixtures/<id>/inputs/ on which they must pass. By default, the reference.", Words),
  faulty: about(
    "Folders in fixtures/<id>/inputs/, each laid over the correct version. Each one caught earns a share.",
    list(Words),
  ),
});

const ASPECTS = ["result", "tables", ...TABLE_ASPECTS];
const Aspect = text({ pattern: `^(${ASPECTS.join("|")})$`, form: `one of ${ASPECTS.join(", ")}` });
const Query = either(
  Words,
  keys({
    file: about("The student's file.", Words),
    part: optional("Run only what stands under the comment with this label, such as Q3.", Words),
    after: optional(
      "Statements to run afterwards. Each must be accepted, refused or answered as for the reference.",
      Content,
    ),
    judge: optional(
      "What counts. By default, the result or the tables that the reference gives.",
      either(Aspect, list(Aspect)),
    ),
    tables: optional("Judge only these tables and views.", Names),
  }),
);

const kinds = {
  run: optional("Runs the program. Its stdout is judged against the golden.", Run),
  dialogue: optional("Talks to the program. With no `expect` step, each reply is judged against the golden.", Dialogue),
  probe: optional("Code that uses the student's. What it passes to `show` is judged against the golden.", Content),
  query: optional(
    "Runs a file on a copy of the `database`. Its rows, or the tables that it leaves, are judged.",
    Query,
  ),
  structure: optional("Types and members that must be declared.", list(RequiredType)),
  source: optional("Syntax that must or must not occur.", Source),
  lint: optional("Runs a linter, and shows its findings at their lines.", Lint),
  build: optional("Runs the student's own build, or compiles the sources as handed in.", Build),
  script: optional("A module in graders/scripts/ that plays the program and judges it.", Script),
  suite: optional("Files in fixtures/<id>/inputs/, for a test framework. Each test counts.", Suite),
  "student-tests": optional("Grades the student's own tests. Always hidden.", StudentTests),
};

const CaseFolder = keys({
  folder: about("A folder in fixtures/<id>/inputs/. In the patterns beside it, * stands for a case's name.", Words),
  stdin: optional("The file with its input: *.in by default, or none.", Names),
  args: optional("The file with its arguments, quoted as in a shell.", Names),
  command: optional("The file with its command line.", Names),
  files: optional("The folder with files to lay over the student's.", Names),
  stdout: optional("The file with its expected output: *.out or *.ans by default, or none.", Names),
  stderr: optional("The file with its expected error output.", Names),
  exit: optional("The file with its expected exit status.", Names),
  title: optional("The file whose first line is its title.", Names),
  hint: optional("The file with its hint.", Names),
});
const Cases = either(list(mapOf(Data)), CaseFolder);
const Generate = keys({
  script: about("A module in graders/scripts/ whose `generate(random, index)` returns a row.", Words),
  count: optional("How many rows. 100 by default.", Type.Integer({ minimum: 1, maximum: 5000 })),
  seed: optional("1 by default.", Seed),
});

export const Check = named(
  "check",
  keys({
    id: about("Unique within its rubric line.", Id),
    title: optional("What it checks, for students.", Words),
    tried: optional("What feedback says was tried, in place of the command or the probe's code.", Words),
    weight: optional(
      "Its share of the line's points, against the other checks'. 1 by default.",
      Type.Number({ exclusiveMinimum: 0 }),
    ),
    partial: optional("Earns in proportion to the values, members, tests or cases that are right.", Flag),
    ...marks,
    ...kinds,
    expect: optional("The parts that are judged, in place of the default.", Expect),
    keep: optional("Names or globs of written files to show to staff.", Names),
    cases: optional(
      "One check for each row, with {{name}} filled in from it; or for each .in file of a folder, with its .out.",
      Cases,
    ),
    generate: optional(
      "Runs the check on many generated rows, with {{name}} filled in, and shows the smallest that fails.",
      Generate,
    ),
    ...settings,
  }),
);

export type WrittenCheck = Static<typeof Check>;
export type WrittenCaseFolder = Static<typeof CaseFolder>;
export type WrittenExpectation = Static<typeof Expectation>;
export type WrittenKind = keyof typeof kinds;
