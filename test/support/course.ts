import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "yaml";
import { gradeClass } from "../../graders/batch/grade.ts";
import { folder, goldstar, write } from "./cli.ts";

export const RIGHT = "read n; echo $((n * 2))";
/** Right for 2 only. */
export const SQUARE = "read n; echo $((n * n))";
export const SILENT = "read n";

export const check = (id, n, more = {}) => ({ id, run: { stdin: `${n}\n` }, expect: { stdout: `${n * 2}` }, ...more });
export const SMALL = { id: "small", points: 4, checks: [check("two", 2)] };
export const LARGE = { id: "large", points: 6, checks: [check("ten", 10)] };
export const STYLE = { id: "style", points: 2, manual: true };

/** A shell course and a class in a temporary folder. Every run of a student's program adds their id to a log. */
export function course(students, spec = {}) {
  const root = folder();
  const log = join(root, "runs.log");
  const paths = {
    assignment: join(root, "course/specs/double.yaml"),
    submissions: join(root, "class"),
    out: join(root, "out"),
  };
  const self = {
    root,
    ...paths,
    spec(more) {
      const base = {
        id: "double",
        language: "sh",
        files: ["main.sh"],
        command: ["sh", "main.sh"],
        rubric: [SMALL, LARGE],
      };
      write(root, {
        "course/specs/double.yaml": stringify({ ...base, ...spec, ...more }, { aliasDuplicateObjects: false }),
      });
    },
    handIn(programs) {
      for (const [id, program] of Object.entries(programs)) {
        const tag = Buffer.from(id).toString("hex");
        write(root, { [`class/${id}/main.sh`]: `{ echo ${tag} >> ${log}; } 2>/dev/null\n${program}\n` });
      }
    },
    file: (name, text) => join(write(root, { [name]: text }), name),
    runs: () =>
      existsSync(log)
        ? readFileSync(log, "utf8")
            .trim()
            .split("\n")
            .map((tag) => Buffer.from(tag, "hex").toString())
        : [],
    grade: (options = {}) => gradeClass({ ...paths, level: "none", jobs: 2, ...options }),
    args: (...more) => ["grade", paths.assignment, paths.submissions, "--out", paths.out, "--no-sandbox", ...more],
    cli: (...args) => goldstar(args, { cwd: root }),
    read: (path) => readFileSync(join(paths.out, path), "utf8"),
    result: (id) => JSON.parse(self.read(`results/${id}.json`)),
    rows: () => Object.fromEntries(parse(self.read("grades.csv"), { columns: true }).map((row) => [row.student, row])),
    /** Each student's score, or their state where they have none. */
    scores: () =>
      Object.fromEntries(
        Object.values(self.rows()).map((row) => [row.student, row.score ? Number(row.score) : row.state]),
      ),
  };
  self.spec({});
  self.handIn(students);
  return self;
}

/** Every file below a folder, with its text. */
export function snapshot(root, keep = () => true) {
  const paths = existsSync(root) ? readdirSync(root, { recursive: true }).filter(keep).sort() : [];
  const files = paths.filter((path) => statSync(join(root, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(root, path), "utf8")]));
}

export function movesIn({ students }) {
  return Object.fromEntries(students.flatMap(({ move }) => (move ? [[move.student, move.why]] : [])));
}

/** What staff and students see of an output folder. */
export function published(out) {
  return snapshot(out, (path) => !path.startsWith("record"));
}

/** A copy of a folder, beside it. */
export function copyOf(out) {
  const copy = mkdtempSync(`${out}-`);
  cpSync(out, copy, { recursive: true });
  return copy;
}
