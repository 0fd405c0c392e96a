import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { outcomeOf, readExpected } from "../../graders/audit/expected.ts";
import { ASSIGNMENT_FILE } from "../../graders/bundles/files.ts";
import { checksOf } from "../../graders/model/assignment.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { checker } from "../bundles/support.ts";
import { checkJson, checksIn, folder, goldstar, ROOT } from "../support/cli.ts";

const SPECS = readdirSync(join(ROOT, "specs")).filter((name) => name.endsWith(".yaml"));
const ARCHIVE_EXTENSION = /\.(zip|tgz|tar|tar\.gz)$/;
/** Each run of a bundle's checker starts a compiler of its own, so the whole class is for `npm run test:bundles`. */
const EVERY_SAMPLE = import.meta.env.MODE === "every-sample";
/** Samples whose mistake costs less in grading, where a hidden staff file stands in for the faulty part. */
const SAVED_BY_STAND_IN = {
  quint: "word-set-does-nothing",
  brackets: "kinds-not-compared",
};
const NOT_BEHAVIOUR = ["structure", "build"];

for (const name of SPECS) {
  const spec = join(ROOT, "specs", name);
  const { assignment, paths } = await loadSpec(spec);
  const lineIds = assignment.rubric.map((line) => line.id);
  const expected = readExpected(paths.expected, lineIds);

  // One run of `grade` serves all the tests of an assignment, since starting a compiler costs more than a student.
  let graded: Promise<string>;
  const resultOf = async (student) => {
    graded ??= gradeClass(spec, paths);
    return JSON.parse(readFileSync(join(await graded, "results", `${student}.json`), "utf8"));
  };

  describe(basename(name, ".yaml"), () => {
    test("the goldens are current", async () => {
      const { exitCode, all } = await goldstar(["golden", spec, "--check"], { all: true });
      expect(exitCode, all).toBe(0);
    });

    test("there is a handout, a hidden check, and a class of at least twelve who all have an expected score", () => {
      expect(readFileSync(paths.handout, "utf8")).toContain(`goldstar check ${assignment.id}`);
      expect(checksOf(assignment).some((check) => check.hidden)).toBe(true);
      expect(expected.size).toBeGreaterThanOrEqual(12);
      const students = readdirSync(paths.submissions).map((entry) => entry.replace(ARCHIVE_EXTENSION, ""));
      expect([...expected.keys()].sort()).toEqual(students.sort());
    });

    test("the reference gets full marks", async () => {
      expect(outcomeOf(await resultOf("reference"))).toEqual({ state: "graded", score: assignment.total, loses: [] });
    });

    test("an empty folder gets 0", async () => {
      expect(await checkJson([spec, folder()])).toMatchObject({ state: "graded", score: 0 });
    });

    test("the starter gets nothing for behaviour", async () => {
      const result = await resultOf("starter");
      const checks = checksIn(result);
      const earning = checksOf(assignment).filter((check) => checks[check.key].score > 0);
      expect(result.state).toBe("graded");
      expect(earning.filter((check) => !NOT_BEHAVIOUR.includes(check.action.kind)).map(({ key }) => key)).toEqual([]);
    });

    test.each([...expected])(
      "%s gets the expected state and score, and loses on no other line",
      async (student, want) => {
        const { why, ...outcome } = want;
        expect(outcomeOf(await resultOf(student)), why).toEqual(outcome);
      },
    );

    let bundle: Promise<string>;
    const faulty = [...expected].filter(([, want]) => want.loses?.length > 0).map(([student]) => student);
    test.each(EVERY_SAMPLE ? [...expected.keys()] : [SAVED_BY_STAND_IN[assignment.id] ?? faulty[0], faulty.at(-1)])(
      "a bundle's checker gives %s the public verdicts that grade does, or says that they may improve",
      async (student) => {
        bundle ??= bundleOf(spec);
        const [own, whole] = [await checkedIn(await bundle, paths, student), await resultOf(student)];
        const note = own.notes.find((text) => text.startsWith("Your grade may be higher")) ?? "";
        const isSettled = ({ key }) => !note.split(/,? /).includes(key);
        expect(publicVerdicts(own).filter(isSettled)).toEqual(publicVerdicts(whole).filter(isSettled));
        expect([own.public.maxScore, own.state === "held"]).toEqual([whole.public.maxScore, whole.state === "held"]);
        if (student === SAVED_BY_STAND_IN[assignment.id]) expect(own.public.score).toBeLessThan(whole.public.score);
        if (note === "") expect(own.public.score).toBe(whole.public.score);
        else expect(own.public.score).toBeLessThanOrEqual(whole.public.score);
      },
    );

    test("the bundle holds no solution, and none of the hidden checks' functions", async () => {
      bundle ??= bundleOf(spec);
      const open = JSON.parse(readFileSync(join(await bundle, ".goldstar", ASSIGNMENT_FILE), "utf8"));
      const staffFiles = Object.values(open.blobs).map((blob: string) => Buffer.from(blob, "base64").toString());
      const scripts = Object.values(open.scripts).flatMap(({ modules }) => Object.values(modules));
      const readable = [...staffFiles, ...scripts].join("\n");

      const handedIn = assignment.handIn.files;
      const stagedNames = checksOf(open).flatMap(({ scene }) => scene.staffFiles.map(({ file }) => basename(file)));
      expect(stagedNames.filter((file) => handedIn.some((own) => file.startsWith(own)))).toEqual([]);
      for (const file of handedIn) {
        const lines = readFileSync(join(paths.reference, file), "utf8")
          .split("\n")
          .map((line) => line.trim());
        // A signature is the handout's, and a staff class may need the same one.
        const telling = lines.filter((line) => line.length > 20 && !/^public .*\{$/.test(line));
        expect(telling.filter((line) => readable.includes(line)).length, file).toBeLessThan(telling.length / 3);
      }

      const functionsOf = (checks) =>
        checks.flatMap(({ action }) => (action.kind === "script" ? [action.play, action.judge] : []));
      const hidden = functionsOf(checksOf(assignment)).filter((one) => !functionsOf(checksOf(open)).includes(one));
      expect(hidden.filter((one) => readable.includes(one))).toEqual([]);
    });
  });
}

async function bundleOf(spec) {
  const out = folder();
  const { exitCode, all } = await goldstar(["bundle", spec, "--out", out], { all: true });
  expect(exitCode, all).toBe(0);
  return out;
}

/** The result of the checker in a sample student's own folder, far from this repository. */
async function checkedIn(bundle, paths, student) {
  const entry = readdirSync(paths.submissions).find((one) => one.replace(ARCHIVE_EXTENSION, "") === student);
  const isArchive = ARCHIVE_EXTENSION.test(entry);
  const home = join(folder(), "Zoë's work");
  cpSync(join(paths.submissions, entry), isArchive ? join(home, entry) : home, { recursive: true });
  cpSync(join(bundle, ".goldstar"), join(home, ".goldstar"), { recursive: true });
  return JSON.parse((await checker(home, [...(isArchive ? [entry] : []), "--format", "json"])).stdout);
}

function publicVerdicts(result) {
  const open = Object.entries(checksIn(result)).filter(([, check]) => !check.hidden);
  return open.map(([key, { status, cause, credit }]) => ({ key, status, cause, credit }));
}

/** Grades the sample class, with the reference and the starter as two more students. Gives the output folder. */
async function gradeClass(spec, paths) {
  const submissions = folder();
  cpSync(paths.submissions, submissions, { recursive: true });
  cpSync(paths.reference, join(submissions, "reference"), { recursive: true });
  cpSync(paths.starter, join(submissions, "starter"), { recursive: true });
  const out = join(folder(), "out");
  const { exitCode, all } = await goldstar(["grade", spec, submissions, "--out", out], { all: true });
  expect(exitCode, all).toBe(0);
  return out;
}
