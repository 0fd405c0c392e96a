import { readStaffTree } from "../files/disk.ts";
import type { Assignment, OtherLanguage } from "../model/assignment.ts";
import { starterHash } from "../submissions/choose-language.ts";
import { asList, itemPath, type SpecContext } from "./context.ts";
import { checkPattern } from "./expectations.ts";
import { staffFilesOf } from "./fixtures.ts";
import { handInOf } from "./hand-in.ts";
import type { WrittenSpec } from "./schema.ts";
import { isGlob, mainOf } from "./settings.ts";
import type { Path } from "./source.ts";
import { toolchainOf } from "./toolchain.ts";

/** These hold code, or name files, of one language. */
const OF_ONE_LANGUAGE = ["main", "command", "preload", "setup"];
const FOR_ANY_LANGUAGE = ["run", "validated", "dialogue", "script", "build"];

/** Empty for a spec in one language. */
export function otherLanguagesOf(
  context: SpecContext,
  rubric: Assignment["rubric"],
): Pick<Assignment, "otherLanguages" | "starterHashes"> {
  const { spec, paths } = context;
  const others = spec["other-languages"];
  if (others === undefined) return {};
  reportChecksOfOneLanguage(context, rubric);
  const names = [spec, ...others].map(({ language }) => language.toLowerCase());
  const otherLanguages = others.map((other, index): OtherLanguage => {
    const path = ["other-languages", index];
    const language = other.language.toLowerCase();
    if (names.indexOf(language) <= index)
      context.report([...path, "language"], `"${language}" is given twice`, "Give each language one entry.");
    if (other["first-line"] !== undefined) checkPattern(context, other["first-line"], [...path, "first-line"]);
    const { id, folder, misnamed, "build-limits": buildLimits } = spec;
    const own: WrittenSpec = { id, folder, misnamed, "build-limits": buildLimits, rubric: [], ...other, language };
    own["optional-files"] = [...asList(spec["optional-files"]), ...asList(other["optional-files"])];
    const within = { ...context, spec: own };
    const main = other.main ?? asList(other.files).find((name) => !isGlob(name));
    return {
      handIn: handInOf(within, path),
      toolchain: toolchainOf(within, path),
      main: main && mainOf(main, within),
      staffFiles: asList(other["staff-files"]).flatMap((entry, i) => {
        const at = itemPath([...path, "staff-files"], other["staff-files"], i);
        // These are laid into every check, and go into every bundle.
        if (typeof entry !== "string" && entry.hidden)
          context.report(at, "a staff file of one language cannot be hidden", "Move it to the spec's staff-files.");
        return staffFilesOf(context, entry, at);
      }),
      firstLine: other["first-line"],
      timeFactor: other["time-factor"],
    };
  });
  return { otherLanguages, starterHashes: [...readStaffTree(paths.starter).values()].map(starterHash) };
}

function reportChecksOfOneLanguage(context: SpecContext, rubric: Assignment["rubric"]): void {
  const refuse = (path: Path, what: string): void =>
    context.report(path, `${what} cannot serve several languages`, 'Remove it, or remove "other-languages".');
  const refuseKeys = (written: object, path: Path, keys = OF_ONE_LANGUAGE): void => {
    for (const key of keys) if (key in written) refuse([...path, key], `"${key}"`);
  };
  refuseKeys(context.spec, [], ["preload", "setup"]);
  for (const [i, line] of context.spec.rubric.entries()) {
    refuseKeys(line, ["rubric", i]);
    for (const [j, written] of (line.checks ?? []).entries()) {
      const path = ["rubric", i, "checks", j];
      refuseKeys(written, path);
      refuseKeys(written.build ?? {}, [...path, "build"], ["command", "makes"]);
      refuseKeys(written.cases ?? {}, [...path, "cases"], ["command"]);
      const check =
        rubric[i]?.checks.find(({ id }) => id === written.id) ??
        rubric[i]?.checks.find(({ id }) => id.startsWith(`${written.id}-`));
      const action = check?.action.kind === "generated" ? check.action.cases[0] : check?.action;
      if (action && !FOR_ANY_LANGUAGE.includes(action.kind)) refuse(path, `"${action.kind}"`);
    }
  }
}
