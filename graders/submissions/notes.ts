import type { Listed } from "./listing.ts";
import type { WorkLocation } from "./location.ts";
import { likenessOf } from "./names.ts";
import { groupBy, listOf, nameOf } from "./paths.ts";
import type { Wanted } from "./wanted.ts";

export interface IntakeFindings {
  readonly location: WorkLocation;
  readonly wanted: Wanted;
  /** The name that each file has in the work copy. */
  readonly names: ReadonlyMap<Listed, string>;
  readonly missing: readonly string[];
  readonly repaired: readonly { readonly path: string; readonly had: readonly string[] }[];
  readonly numberedByLms: boolean;
}

/** What was found where, renamed and repaired, in words for the student. */
export function notesOn({ location, wanted, names, missing, repaired, numberedByLms }: IntakeFindings): string[] {
  const { home, chosen, passedOver, unused } = location;
  const notes: string[] = [];
  const expected = home === "" || `/${wanted.folder?.replace(/\/$/, "")}/`.endsWith(`/${home}`);
  if (!expected) notes.push(`The work was found in ${home}.`);
  const elsewhere = chosen.filter((each) => each.home !== home || !each.placed).map(({ file }) => file.path);
  if (elsewhere.length > 0) notes.push(`Also taken from other folders: ${listOf(elsewhere)}.`);
  for (const { name, file } of passedOver) {
    const taken = chosen.find((each) => each.name === name)?.file.path;
    if (taken !== undefined) notes.push(`${taken} was graded, and not the different ${file.path}.`);
  }
  for (const [{ path }, name] of names) {
    if (nameOf(path) === name) continue;
    const byLms = numberedByLms && likenessOf(nameOf(path), name) === "numbered";
    notes.push(`${path} was graded as ${name}${byLms ? ": the LMS had changed its name" : ""}.`);
  }
  for (const { name, file } of wanted.acceptMisnamed ? [] : unused) {
    if (missing.includes(name)) notes.push(`${file.path} was not graded: it must be named exactly ${name}.`);
  }
  const absent = missing.map((name) => (wanted.required.includes(name) ? name : `any file named like ${name}`));
  if (absent.length > 0) notes.push(`Missing from the work: ${listOf(absent, absent.length)}.`);
  const changed = repaired.filter(({ had }) => had.length > 0);
  for (const [had, files] of groupBy(changed, (each) => listOf(each.had))) {
    notes.push(`${listOf(files.map(({ path }) => path))} had ${had}; a cleaned copy was graded.`);
  }
  return notes;
}
