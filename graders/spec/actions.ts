import { parseMember } from "../checks/member.ts";
import { sourceSearchOf } from "../checks/source-search.ts";
import { readStaffTree } from "../files/disk.ts";
import { LANGUAGE_NAMES, languageNamed } from "../languages/table.ts";
import type { Action, ActionOf, Command, DialogueStep, SourcePattern } from "../model/check.ts";
import { asList, type SpecContext } from "./context.ts";
import { expectationOf } from "./expectations.ts";
import { fixtureFolder, stdinOf, textOrFixture, treeAsStaffFiles } from "./fixtures.ts";
import { readLint } from "./lint.ts";
import { readQuery } from "./query.ts";
import type { WrittenCheck, WrittenKind } from "./schema-check.ts";
import { readScript } from "./script-code.ts";
import type { Path } from "./source.ts";
import { hasTestCommand, longSuite, readSuite, runnerOf } from "./suites.ts";

type WrittenAction<K extends WrittenKind> = Exclude<WrittenCheck[K], undefined>;
type Readers = {
  readonly [K in WrittenKind]: (
    context: SpecContext,
    written: WrittenAction<K>,
    path: Path,
  ) => Action | Promise<Action>;
};

const READERS: Readers = {
  run: (context, written, path) => ({
    kind: "run",
    args: written?.args ?? [],
    ...stdinOf(context, written?.stdin ?? "", [...path, "stdin"]),
  }),
  dialogue: readDialogue,
  probe: readProbe,
  query: readQuery,
  structure: readStructure,
  source: readSource,
  lint: (context, written, path) => {
    const full = typeof written === "string" ? { command: written } : written;
    return readLint(context, full, commandOf(full.command) ?? [], path);
  },
  build: ({ spec }, written) => ({
    kind: "build",
    command: commandOf(written?.command ?? spec.build),
    makes: asList(written?.makes),
  }),
  script: readScriptCheck,
  suite: (context, written, path) =>
    readSuite(context, longSuite(written), commandOf(longSuite(written).command), path),
  "student-tests": readStudentTests,
};

/** What a check does. Undefined, with a report, unless it has exactly one kind. */
export async function actionOf(context: SpecContext, written: WrittenCheck, path: Path): Promise<Action | undefined> {
  const all = Object.keys(READERS) as WrittenKind[];
  const [kind, second] = all.filter((key) => written[key] !== undefined);
  if (kind === undefined && written.command !== undefined) return { kind: "run", args: [], stdin: "" };
  if (kind === undefined) {
    if (!context.damaged(path)) context.report(path, "nothing is checked", `Add one of ${all.join(", ")}.`);
    return undefined;
  }
  if (second !== undefined)
    context.report([...path, second], `"${kind}" and "${second}" are both given`, "Make them two checks.");
  const action = await read(kind, context, written, path);
  const { language } = context.spec;
  // A language that is neither known nor given a command has been reported once already.
  const isMeant =
    LANGUAGE_NAMES.includes(language) || context.spec.command !== undefined || hasCheckCommands(context.spec);
  if (isMeant && !supports(language, action) && !context.damaged([])) {
    const able = LANGUAGE_NAMES.filter((name) => supports(name, action));
    const orCommand = kind === "suite" || kind === "student-tests" ? ', or a "command"' : "";
    const fix = kind === "build" ? 'Give it a "command".' : `It needs one of ${able.join(", ")}${orCommand}.`;
    context.report([...path, kind], `"${kind}" does not know the language "${language}"`, fix);
  }
  return action;
}

function supports(name: string, action: Action): boolean {
  const language = languageNamed(name);
  switch (action.kind) {
    case "run":
    case "dialogue":
    case "script":
    case "lint":
      return true;
    case "build":
      return action.command !== undefined || (language !== undefined && !language.runsQueries);
    case "structure":
      return language?.readsDeclarations ?? language?.syntax !== undefined;
    case "source":
      return (language?.syntax ?? language?.sourceSearch) !== undefined;
    case "query":
      return language?.runsQueries === true;
    case "suite":
    case "student-tests":
      return action.runner !== undefined || language?.runsSuites === true;
    default:
      return language !== undefined && !language.runsQueries;
  }
}

/** Plain words run with no shell, so that they work on Windows too. */
export function commandOf(written: string | readonly string[] | undefined): Command | undefined {
  if (typeof written !== "string") return written;
  const isPlain = /^[\w@%+:,./ =-]+$/.test(written.trim()) && !/^\w+=/.test(written);
  return isPlain ? written.trim().split(/ +/) : { shell: written.trim() };
}

export function hasCheckCommands({ rubric }: SpecContext["spec"]): boolean {
  const isInFolder = ({ cases }: WrittenCheck): boolean => !Array.isArray(cases) && cases?.command !== undefined;
  return rubric.some(
    ({ command, checks = [] }) =>
      command !== undefined ||
      checks.some((check) => check.command !== undefined || isInFolder(check) || hasTestCommand(check)),
  );
}

function read<K extends WrittenKind>(
  kind: K,
  context: SpecContext,
  written: WrittenCheck,
  path: Path,
): Action | Promise<Action> {
  return READERS[kind](context, written[kind] as WrittenAction<K>, [...path, kind]);
}

function readDialogue(context: SpecContext, written: WrittenAction<"dialogue">, path: Path): ActionOf<"dialogue"> {
  const isList = Array.isArray(written);
  const steps = (isList ? written : written.steps).flatMap(({ send, expect }, index): DialogueStep[] => {
    const place = isList ? [...path, index] : [...path, "steps", index];
    if ((send === undefined) === (expect === undefined) && !context.damaged(place)) {
      context.report(place, 'a step needs either "send" or "expect"', "Give each its own step.");
    }
    if (send?.replace(/\n$/, "").includes("\n"))
      context.report(place, "a step sends several lines", "Give each its own step.");
    if (send !== undefined) return [{ send: send.replace(/\n$/, "") }];
    return expect === undefined ? [] : [{ expect: expectationOf(context, expect, [...place, "expect"], "contains") }];
  });
  return { kind: "dialogue", args: isList ? [] : (written.args ?? []), steps };
}

function readProbe(context: SpecContext, written: WrittenAction<"probe">, path: Path): ActionOf<"probe"> {
  const code = textOrFixture(context, written, path);
  if (code.trim() === "") context.report(path, "the probe is empty", "Write code that calls show(value).");
  return { kind: "probe", code };
}

function readStructure(context: SpecContext, written: WrittenAction<"structure">, path: Path): ActionOf<"structure"> {
  const types = written.map((entry, index) => {
    const members = entry.members ?? [];
    if (entry.type === undefined && members.length === 0)
      context.report([...path, index], "an entry asks for nothing", 'Give a "type" or "members".');
    for (const [i, member] of members.entries()) {
      if (parseMember(member) !== undefined) continue;
      context.report(
        [...path, index, "members", i],
        `"${member}" is not a declaration`,
        "Write it as `private int size` or `area(w, h)`, in quotes if it has a comma.",
      );
    }
    const { type, kind, visibility } = entry;
    return {
      type,
      kind,
      visibility,
      parents: asList(entry.parents),
      notParents: asList(entry["not-parents"]),
      members,
    };
  });
  return { kind: "structure", types };
}

async function readSource(
  context: SpecContext,
  written: WrittenAction<"source">,
  path: Path,
): Promise<ActionOf<"source">> {
  const search = await sourceSearchOf(context.spec.language);
  const patterns = (key: "must" | "must-not"): Promise<SourcePattern[]> =>
    Promise.all(
      (written[key] ?? []).map(async (entry, index) => {
        const place = [...path, key, index];
        const [kind = "uses", second] = (["uses", "calls", "imports", "query"] as const).filter(
          (form) => form in entry,
        );
        const pattern = { kind, text: entry[kind] ?? "", within: entry.within, description: entry.description };
        const isClear = pattern.text !== "" && second === undefined;
        if (!isClear && !context.damaged(place))
          context.report(place, "a pattern needs exactly one form", "Use one of uses, calls, imports, query.");
        const problem = isClear ? await search?.problemWith(pattern) : undefined;
        if (problem !== undefined) context.report([...place, kind], problem, "Change or remove the pattern.");
        return pattern;
      }),
    );
  if (written.must === undefined && written["must-not"] === undefined && !context.damaged(path)) {
    context.report(path, "no pattern is given", 'Add "must" or "must-not".');
  }
  const files = asList(written.files ?? context.spec.files);
  return {
    kind: "source",
    files,
    helpers: written.files === undefined,
    must: await patterns("must"),
    mustNot: await patterns("must-not"),
  };
}

async function readScriptCheck(
  context: SpecContext,
  written: WrittenAction<"script">,
  path: Path,
): Promise<ActionOf<"script">> {
  const {
    file,
    play = "play",
    judge = "judge",
    params = {},
  } = typeof written === "string" ? { file: written } : written;
  const code =
    context.scripts[file] ?? (await readScript(context, file, typeof written === "string" ? path : [...path, "file"]));
  if (code !== undefined) context.scripts[file] = code;
  return { kind: "script", script: file, play, judge, params };
}

function readStudentTests(
  context: SpecContext,
  written: WrittenAction<"student-tests">,
  path: Path,
): ActionOf<"student-tests"> {
  const correct =
    written.correct === undefined
      ? readStaffTree(context.paths.reference)
      : fixtureFolder(context, written.correct, [...path, "correct"]);
  const files = asList(written.files);
  // The reference holds model tests under the same names, which must never stand in for the student's.
  const version = (name: string, over: ReadonlyMap<string, Uint8Array>): ActionOf<"student-tests">["correct"] => ({
    name,
    files: treeAsStaffFiles(context, new Map([...correct, ...over].filter(([file]) => !files.includes(file)))),
  });
  const faulty = written.faulty.map((name, i) => version(name, fixtureFolder(context, name, [...path, "faulty", i])));
  const runner = runnerOf(context, commandOf(written.command), written.report, path);
  return { kind: "student-tests", files, ...runner, correct: version("correct", new Map()), faulty };
}
