import { groupBy, listOf } from "../submissions/paths.ts";
import { identityOf } from "./address.ts";
import type { Member } from "./members.ts";
import type { Collected } from "./repository.ts";

/**
 * Students who have one repository and one commit are a group, and share their marks. `collected` and `members` are in
 * the same order. A group's name is unique, since the roster may use one name in several sections.
 */
export function withGroups(collected: readonly Collected[], members: readonly Member[]): Collected[] {
  const placed = collected.map((each, index) => {
    const { address } = members[index] as Member;
    return { each, repository: typeof address === "string" ? `none ${index}` : identityOf(address) };
  });
  const commitOf = ({ finding }: Collected): string => (finding.kind === "work" ? finding.commit.id : "");
  const sharers = groupBy(placed, ({ repository }) => repository);
  const names = new Map<string, string>();
  return placed.map(({ each, repository }) => {
    const all = (sharers.get(repository) ?? []).map((sharer) => sharer.each);
    const team = all.filter((other) => commitOf(other) === commitOf(each));
    const key = `${repository} ${commitOf(each)}`;
    const wished = team[0]?.student.group ?? repository.replace(/^.*[/\\]|\.git$/g, "");
    if (team.length > 1 && !names.has(key))
      names.set(key, [...names.values()].includes(wished) ? `${wished} (${team[0]?.student.id})` : wished);
    const others = (among: readonly Collected[]): string =>
      listOf(
        among.map(({ student }) => student.id),
        5,
      );
    const apart = all.filter((other) => !team.includes(other));
    const strangers = all.filter(({ student }) => student.group !== each.student.group);
    const warnings = [
      ...each.warnings,
      ...(apart.length > 0
        ? [`Their deadline gives another commit than that of ${others(apart)}, in the same repository.`]
        : []),
      ...(strangers.length > 0
        ? [`They share a repository with ${others(strangers)}, but not a group on the roster.`]
        : []),
    ];
    return { ...each, student: { ...each.student, group: names.get(key) }, warnings };
  });
}
