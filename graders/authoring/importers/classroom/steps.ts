import { commandsIn } from "../shell.ts";

/** A test's shell lines, less their installs. */
export interface Lines {
  readonly setup: string;
  readonly run: string;
}

/** What has to happen before one test's command, now that each test starts in a fresh folder. */
export interface Steps {
  /** Of earlier tests. The test went on whether or not they failed. */
  readonly inherited: readonly string[];
  readonly own: string;
}

const BUILDER = /^(gcc|g\+\+|cc|c\+\+|clang(\+\+)?|javac|kotlinc|rustc|ghc|tsc|make|cmake|ant|nasm|as|ld)(-\d+)?$/;

export function builds(line: string): boolean {
  return commandsIn(line).some(({ program, words }) => BUILDER.test(program) || words[1] === "build");
}

/** It compiles, and runs nothing that it made. */
export function onlyBuilds(line: string): boolean {
  const commands = commandsIn(line).filter(({ program }) => !/^(cd|mkdir|rm)$/.test(program));
  const hasOtherGoal = ({ program, words }: (typeof commands)[number]): boolean =>
    /^(make|ant)$/.test(program) && words.slice(1).some((word) => /test|check|run|grade/i.test(word));
  return commands.length > 0 && commands.every((one) => BUILDER.test(one.program) && !hasOtherGoal(one));
}

/** A test that compiles for itself inherits no build, and one that runs a program inherits the build that names it. */
export function stepsOf(preparation: readonly string[], tests: readonly Lines[]): Steps[] {
  return tests.map(({ setup, run }, index) => {
    const earlier = tests.slice(0, index).flatMap((test) => [test.setup, onlyBuilds(test.run) ? test.run : ""]);
    const before = [...new Set([...preparation, ...earlier])].filter((line) => line !== "" && line !== setup);
    const started = commandsIn(run).flatMap(({ words: [first = "", next = ""] }) =>
      first.startsWith("./") ? first.slice(2) : first === "java" ? `${next}.java` : [],
    );
    const makes = (line: string, name: string): boolean =>
      builds(line) && commandsIn(line).some(({ words }) => words.some((word) => word.replace(/^\.\//, "") === name));
    const makers = started.map((name) => [...before, setup].findLast((line) => makes(line, name)));
    // Object files are made for a later step to link.
    const isPartOfABuild = (line: string): boolean => / -c\b|^cmake|^mkdir/.test(line);
    const needsAll = !builds(setup) && !builds(run) && (makers.length === 0 || makers.includes(undefined));
    const isNeeded = (line: string): boolean =>
      !builds(line) || needsAll || makers.includes(line) || isPartOfABuild(line);
    return { inherited: before.filter(isNeeded), own: setup };
  });
}

/** The one step that can be the spec's `build`, because no test could pass when it fails. */
export function sharedBuild(tests: readonly Lines[], steps: readonly Steps[]): string | undefined {
  const lists = steps.map(({ inherited, own }) => [...inherited, own].filter(Boolean));
  const [build] = lists.flat();
  const needing = tests.filter(({ run }) => run !== build);
  if (build === undefined || tests.some(({ run }, at) => run !== build && lists[at]?.join("\0") !== build))
    return undefined;
  const programs = new Set(needing.map(({ run }) => run.match(/\.\/[\w./-]+|\bjava +[\w.]+/)?.[0]));
  const isOwnToAll = steps.every(({ own }) => own === build);
  return isOwnToAll || (onlyBuilds(build) && programs.size === 1 && !programs.has(undefined)) ? build : undefined;
}

/** One line for the shell, in which only the test's own command reads the input and prints the output. */
export function withSteps({ inherited, own }: Steps, run: string): string {
  if (inherited.length === 0 && own === "") return run;
  const enclosed = (line: string): string => (/[\n#]/.test(line) ? `(\n${line}\n)` : `(${line})`);
  const aside = (line: string): string => `${enclosed(line)} >&2 </dev/null`;
  const last = own !== "" && /[;\n#]|\|\||&\s*$/.test(run) ? enclosed(run) : run;
  return [...inherited.map((line) => `${aside(line)}; `), own === "" ? "" : `${aside(own)} && `, last].join("");
}
