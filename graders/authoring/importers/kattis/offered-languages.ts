import { stemOf } from "../../../submissions/paths.ts";
import type { SpecData } from "../importer.ts";
import { filesWithConstants } from "./constants.ts";
import { BUILT_IN, globOf, type KattisLanguage, LANGUAGES } from "./languages.ts";
import { entriesIn, type Problem, wordsOf } from "./problem.ts";

/** Those that problem.yaml allows; or else the built-in ones, and any other that the package has code in. */
export function offeredLanguages(problem: Problem, used: readonly KattisLanguage[]): KattisLanguage[] {
  const stated = problem.data.get("languages");
  const codes = wordsOf(stated).filter((code) => code !== "all");
  const included = entriesIn(problem.source, "include/");
  if (codes.length === 0)
    return LANGUAGES.filter((one) => BUILT_IN.includes(one) || used.includes(one) || included.includes(`${one.code}/`));
  const allowed = LANGUAGES.filter(({ code }) => codes.includes(code));
  const unknown = codes.filter((code) => !allowed.some((one) => one.code === code)).join(", ");
  if (allowed.length === 0) throw stated.problem(`Goldstar has no recipe for any of these languages: ${unknown}.`);
  if (unknown !== "")
    problem.differences.push({
      place: stated.place,
      text: `There is no recipe for ${unknown}. Add it to other-languages.`,
    });
  return allowed;
}

/** The spec's keys for these languages, with the files of `include/` laid over the student's. */
export function languageKeys(problem: Problem, languages: readonly KattisLanguage[]): SpecData {
  const entries = languages.map((language) => {
    const { language: name, ...keys } = language.keys;
    return { language: name, files: globOf(language), ...keys, ...includedFor(problem, language) };
  });
  // Staff files at the top of a spec go to every language, and only other languages have a first line.
  const isPlain = (entry: SpecData): boolean => !("staff-files" in entry) && !("first-line" in entry);
  const first = entries.find(isPlain) ?? entries[0];
  const others = entries.filter((entry) => entry !== first);
  return {
    ...first,
    "first-line": undefined,
    "#other-languages":
      "The files that a student hands in choose the language. Remove those that your course does not allow.",
    "other-languages": others,
  };
}

function includedFor(problem: Problem, { code, endings }: KattisLanguage): SpecData {
  const { source } = problem;
  const name = [code, "default"].find((one) => source.paths(`include/${one}/`).length > 0);
  if (name === undefined) return {};
  const folder = `include/${name}`;
  for (const [file, bytes] of filesWithConstants(problem, source.tree(`${folder}/`)))
    problem.fixtures.set(`inputs/${folder}/${file}`, bytes);
  const driver = entriesIn(source, `${folder}/`).find(
    (file) => stemOf(file).toLowerCase() === "main" && endings.some((ending) => file.endsWith(`.${ending}`)),
  );
  return { main: driver, "staff-files": [{ file: ".", from: folder }] };
}
