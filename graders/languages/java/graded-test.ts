import { asBuffer } from "../../files/text.ts";
import type { Tree } from "../../model/data.ts";
import type { Runner, Task } from "../language.ts";

/** The packages of jh61b and JGrade, under any of their prefixes. */
const IMPORT =
  /\bimport\s+(static\s+)?(?:\w+\.)*(?:jh61b\.grader|jgrade2?\.gradedtest)\.(GradedTestResult|GradedTest|\*)(?=[\s.;])/g;

/** Points the tests' imports of `@GradedTest` at Goldstar's own, unless the course supplies one. Lines keep their numbers. */
export function withGradedTest(runner: Runner, libraries: Tree): Runner {
  const redirected = new WeakMap<Tree, Tree>();
  const redirect = (task: Task): Task => {
    if (task.entry.kind !== "suite") return task;
    const files = redirected.get(task.files) ?? redirectImports(task.files, libraries);
    redirected.set(task.files, files);
    return { ...task, files };
  };
  return {
    run: (task, stdin) => runner.run(redirect(task), stdin),
    start: (task) => runner.start(task),
    connect: runner.connect?.bind(runner),
    prepare: runner.prepare?.bind(runner),
    declarations: runner.declarations?.bind(runner),
    close: () => runner.close(),
  };
}

function redirectImports(files: Tree, libraries: Tree): Tree {
  const mentions = (text: string, bytes: Uint8Array): boolean => asBuffer(bytes).includes(text);
  const users = [...files].filter(([path, bytes]) => path.endsWith(".java") && mentions("@GradedTest", bytes));
  if (users.length === 0 || [...files.keys()].some((path) => /(^|\/)GradedTest\.java$/.test(path))) return files;
  // A jar lists its entries' names uncompressed.
  if ([...libraries.values()].some((jar) => mentions("/GradedTest.class", jar))) return files;
  const edited = users.map(([path, bytes]): [string, Uint8Array] => {
    const text = asBuffer(bytes)
      .toString("latin1")
      .replace(IMPORT, (_all, isStatic = "", name) =>
        name === "*"
          ? "import goldstar.GradedTest; import goldstar.GradedTestResult"
          : `import ${isStatic}goldstar.${name}`,
      );
    return [path, Buffer.from(text, "latin1")];
  });
  return new Map([...files, ...edited]);
}
