// The one source of the published JSON Schema, the validator, and the types of a spec as it is written.
import Type, { type Static } from "typebox";
import { LANGUAGE_NAMES } from "../languages/table.ts";
import { Check } from "./schema-check.ts";
import { about, definitions, keys, languageKeys, list, oneOf, optional, text } from "./schema-parts.ts";
import {
  Command,
  Duration,
  Flag,
  Id,
  Limits,
  marks,
  Names,
  Points,
  settings,
  toolchainKeys,
  Words,
} from "./schema-settings.ts";

const Penalty = text({ pattern: "^\\d+(\\.\\d+)? ?%?$", form: "points or a percentage, such as 2 or 10%" });
const DateTime = text({
  pattern: "^\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d(:\\d\\d)?$",
  form: "a date and time, such as 2026-10-31 20:00",
});
const Misnamed = text({ pattern: "^(accept|refuse|\\d+(\\.\\d+)?)$", form: "accept, refuse or a number of points" });

const Level = keys({
  id: about("What a marker types.", Id),
  points: about("The mark.", Points),
  comment: optional("For the student.", Words),
});

const StockComment = keys({
  id: about("Unique within its line.", Id),
  text: about("For the student.", Words),
  deduct: optional("The points that it takes from this line.", Points),
});

const Line = keys({
  id: about("Unique within the rubric.", Id),
  title: optional("What the points are for.", Words),
  points: about("Shared among the checks, by weight.", Points),
  checks: optional("What earns the points.", Type.Array(Check)),
  manual: optional("Staff mark this line.", Flag),
  levels: optional("Stock marks for a manual line.", list(Level)),
  comments: optional("Stock comments that markers can give with one key.", list(StockComment)),
  "all-or-nothing": optional("One failed check loses the whole line.", Flag),
  "extra-credit": optional("The points come on top of the total.", Flag),
  deduction: optional("Passing earns nothing, and failing takes the points away.", Flag),
  ...marks,
  ...settings,
});

const Late = keys({
  due: about("Such as 2026-10-31 20:00.", DateTime),
  zone: about("A named time zone, such as America/New_York.", Words),
  grace: optional("Time after `due` that is not late, such as 15m.", Duration),
  "per-day": about("Points, or a percentage of the total, for each day begun.", Penalty),
  cap: optional("The most that lateness can cost.", Penalty),
});

const OtherLanguage = keys({
  language: about(`One of ${LANGUAGE_NAMES.join(", ")}; any other needs \`command\`.`, Words),
  files: about("Names or globs of what a student who uses it hands in.", Names),
  "optional-files": optional("Used if they are there, besides the spec's.", Names),
  "first-line": optional(
    "A pattern for a file's first line, to tell it from a language with the same file names.",
    Words,
  ),
  "time-factor": optional(
    "Its time limits are this many times the spec's.",
    Type.Number({ minimum: 0.1, maximum: 100 }),
  ),
  ...toolchainKeys,
  libraries: optional("Jars or modules in fixtures/<id>/inputs/.", Names),
  "staff-files": settings["staff-files"],
  ...languageKeys("toolchain"),
});

const Spec = keys({
  id: about("Names the folders in reference/ and fixtures/.", Id),
  title: optional("The assignment's name.", Words),
  language: about(`One of ${LANGUAGE_NAMES.join(", ")}; any other needs \`command\`.`, Words),
  files: about("Names or globs of what a student hands in.", Names),
  "optional-files": optional("Used if they are there.", Names),
  folder: optional("The subfolder to prefer, where a submission has several.", Words),
  misnamed: optional(
    "A file with a near-miss name: accept (the default), refuse, or the points that it costs.",
    Misnamed,
  ),
  total: optional("What the rubric must add up to.", Points),
  version: optional("The language version, such as 17, 3.10 or c11.", Words),
  flags: optional("Compiler or interpreter flags.", Names),
  libraries: optional("Jars or modules in fixtures/<id>/inputs/.", Names),
  packages: optional("Packages of the language's own package manager that must be installed.", Names),
  tools: optional("Programs that `build` and `command` call, beyond their first word.", Names),
  build: optional("Builds the program: a command line, or a list of arguments.", Command),
  command: optional("Starts the program: a command line, or a list of arguments.", Command),
  "build-limits": optional("What a build may use.", Limits),
  ...languageKeys("toolchain"),
  "other-languages": optional(
    "Students may use one of these instead. The files that they hand in choose.",
    Type.Array(OtherLanguage),
  ),
  reveal: optional("What feedback shows of hidden checks. `verdict` by default.", oneOf("none", "verdict", "all")),
  late: optional("The late policy.", Late),
  ...settings,
  rubric: about("The lines that earn points.", list(Line)),
});

export const schema: object = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "Goldstar assignment spec",
  ...Spec,
  definitions,
};

export type WrittenSpec = Static<typeof Spec>;
export type WrittenLine = Static<typeof Line>;
export type WrittenSettings = Pick<WrittenSpec, keyof typeof settings>;
