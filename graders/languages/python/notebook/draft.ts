import { asBuffer } from "../../../files/text.ts";
import type { Tree } from "../../../model/data.ts";
import { UsageError } from "../../../model/errors.ts";
import type { Draft } from "../../parts.ts";
import { withoutMagics } from "./magics.ts";
import { isNotebook, readNotebook } from "./read.ts";

/** A spec must list what it imports from outside the standard library. These are the ones that notebooks mostly do. */
const USUAL_PACKAGES = ["numpy", "pandas", "scipy", "matplotlib", "seaborn", "sklearn", "statsmodels", "sympy"];
/** What is assigned is a plot, a model or a generator, and so no answer to compare. */
const NO_ANSWER = /\b(plt|sns|px|otter)\.|\.(plot|hist|fit)\b|default_rng|RandomState|^lambda\b|^open\(/;

/** For `init --from`: a probe for each top-level variable of a solution's notebook. Undefined if that is not its work. */
export function draftFromNotebook(solution: Tree): Draft | undefined {
  const [found, second] = [...solution].filter(([name]) => isNotebook(name));
  if (found === undefined) return undefined;
  const [file, bytes] = found;
  const others = [...solution.keys()].filter((name) => /^[^/]+\.py$/.test(name));
  // A program with a notebook of scratch work beside it is still a program.
  const text = asBuffer(bytes).toString();
  if (others.some((name) => !text.includes(name.slice(0, -".py".length)))) return undefined;
  if (second !== undefined)
    throw new UsageError(`The solution holds both ${file} and ${second[0]}. Give --from a folder with one notebook.`);
  const notebook = readNotebook(bytes);
  if ("problem" in notebook) throw new UsageError(`${file} ${notebook.problem} ${notebook.advice}`);
  const code = notebook.cells.flatMap(({ kind, source }) => (kind === "code" ? withoutMagics(source) : [])).join("\n");
  const imports = (name: string): boolean => code.match(/(?<=^[ \t]*(?:import|from) +)\w+/gm)?.includes(name) ?? false;
  const inputs = [...solution.keys()].filter((name) =>
    name.endsWith(".py") ? imports(name.slice(0, -".py".length)) : name !== file && code.includes(name),
  );
  const assigned = new Map(
    [...code.matchAll(/^([A-Za-z]\w*) *=(?!=) *(.*)/gm)].map(([, name = "", value = ""]) => [name, value]),
  );
  const names = [...assigned].flatMap(([name, value]) => (NO_ANSWER.test(value) ? [] : name));
  const members = [...new Set(code.match(/(?<=^def +)[A-Za-z]\w*/gm))];
  const rubric = [
    ...names.map((name, at) => {
      // Ids are names of files, so two must not differ only in their capitals.
      const isTaken = names.slice(0, at).some((other) => idOf(other) === idOf(name)) || idOf(name) === "functions";
      return {
        id: idOf(name) + (isTaken ? `-${at + 1}` : ""),
        title: name,
        points: 1,
        checks: [{ id: "value", probe: `show(${name})` }],
      };
    }),
    ...(members.length > 0
      ? [{ id: "functions", points: 1, checks: [{ id: "declared", structure: [{ members }] }] }]
      : []),
  ];
  if (rubric.length === 0)
    throw new UsageError(
      `${file} sets no variable and defines no function to draft a check from. Run init with --notebook.`,
    );
  const packages = USUAL_PACKAGES.filter(imports);
  const spec = {
    ...(packages.length > 0 && { packages }),
    ...(inputs.length > 0 && { "staff-files": inputs }),
    ...(/\brandom\b|\.sample\(/.test(code) && { seed: 1 }),
    rubric,
  };
  return {
    spec,
    files: [file],
    inputs,
    advice: "Cut the names that your handout does not ask for, or students will lose points for them.",
  };
}

function idOf(name: string): string {
  return name.toLowerCase().replace(/_+/g, "-").replace(/-$/, "");
}
