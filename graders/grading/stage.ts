import picomatch from "picomatch";
import type { Stage } from "../checks/kind.ts";
import { type Overlaid, withStaffFiles } from "../checks/staff-files.ts";
import type { Runner, RuntimeContext } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Check, Scene } from "../model/check.ts";
import type { Work } from "../model/work.ts";
import { isBehaviour } from "../spec/requirements.ts";
import type { ValidatorRunners } from "./validator-runners.ts";

/** Sets one submission up for any scene. Scenes with the same staff files share one tree, so it is built once. */
export function stagesOf(
  assignment: Assignment,
  work: Work,
  runner: Runner,
  context: RuntimeContext,
  validators: ValidatorRunners,
): (scene: Scene) => Stage {
  const { blobs, scripts } = assignment;
  const sources = sourcesOf(assignment, work);
  // A language that runs classes finds the main one itself, whatever its file is called.
  const chosenMain = languageOf(assignment.toolchain).mainOf ? undefined : work.program?.main;
  const trees = new Map<string, Overlaid>();
  return ({ staffFiles, hiddenFiles: _, setup, ...scene }) => {
    const key = JSON.stringify(staffFiles);
    const overlaid = trees.get(key) ?? withStaffFiles(work.files, staffFiles, blobs);
    trees.set(key, overlaid);
    return {
      work,
      runner,
      context,
      named: [...assignment.handIn.files, ...assignment.handIn.optionalFiles],
      blobs,
      scripts,
      validatorRunner: (validator) => validators.runnerFor(validator, context),
      task: (entry) => ({
        ...scene,
        main: scene.main ?? chosenMain,
        ...overlaid,
        sources,
        entry: entry.kind === "probe" ? { ...entry, setup } : entry,
      }),
    };
  };
}

/** The scene of a check's second try, if it has hidden files, or a staff file can stand in for one of the student's. */
export function secondTryScene(check: Check, work: Work): Scene | undefined {
  const { hiddenFiles = [], ...scene } = check.scene;
  const standsIn = scene.staffFiles.some(({ file, secondTry }) => secondTry && work.files.has(file));
  if (!isBehaviour(check) || (!standsIn && hiddenFiles.length === 0)) return undefined;
  const staffFiles = scene.staffFiles.map((staff) => (staff.secondTry ? { ...staff, ifMissing: false } : staff));
  return { ...scene, staffFiles: [...staffFiles, ...hiddenFiles.map((staff) => ({ ...staff, ifMissing: false }))] };
}

function sourcesOf({ handIn }: Assignment, work: Work): string[] {
  const present = (name: string): string[] =>
    work.files.has(name) ? [name] : [...work.files.keys()].filter((path) => picomatch.isMatch(path, name));
  const required = handIn.files.flatMap((name) => (picomatch.scan(name).isGlob ? present(name) : [name]));
  return [...new Set([...required, ...handIn.optionalFiles.flatMap(present)])];
}
