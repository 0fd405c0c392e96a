import { mkdtempSync, readdirSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { type Baseline, run } from "./measure.ts";

const JUNIT = process.env.JUNIT_CONSOLE ?? "/usr/share/java/junit-platform-console-standalone.jar";
const TESTS = ["bench/junit/TuringMachineTest.java", "bench/junit/Given.java"].map((path) => resolve(path));
/** One for each check of specs/turing-machine.yaml. */
const TEST_COUNT = 32;

/** The usual Java autograder. */
export function javacAndJunit(scratch: string): Baseline {
  return {
    name: "`javac` and JUnit",
    async grade(folder) {
      const classes = await compile(folder, scratch, ["-cp", JUNIT, ...TESTS]);
      const launcher = ["-cp", [JUNIT, classes].join(delimiter), "org.junit.platform.console.ConsoleLauncher"];
      const { stdout } = await run("java", [...launcher, "--select-class", "TuringMachineTest", "--details=summary"]);
      if (!stdout.includes(` ${TEST_COUNT} tests successful`)) throw new Error(`JUnit said of ${folder}:\n${stdout}`);
    },
  };
}

/** Returns the folder of the classes. */
export async function compile(folder: string, scratch: string, more: readonly string[] = []): Promise<string> {
  const classes = mkdtempSync(join(scratch, "classes-"));
  await run("javac", ["-d", classes, ...more, ...readdirSync(folder)], { cwd: folder });
  return classes;
}
