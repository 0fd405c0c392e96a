import { randomBytes } from "node:crypto";
import { courseStarter, readStarter } from "../batch/similarity.ts";
import { decodeSaved } from "../files/encoding.ts";
import { wordsIn } from "../marking/anonymous.ts";
import { Marking } from "../marking/marking.ts";
import { shareOut } from "../marking/piles.ts";
import type { Tree } from "../model/data.ts";
import { UsageError } from "../model/errors.ts";
import { idsOf, recordOf } from "../store/directory.ts";
import { saveTeam, type TeamSettings, teamOf } from "../store/marking-files.ts";
import { workOf } from "../store/output.ts";
import { inTurn } from "../store/writer.ts";
import { groupBy } from "../submissions/paths.ts";
import { ServedClass } from "./served-class.ts";
import { sendUnsentStock } from "./stock-changes.ts";

export interface ClassOptions extends Partial<TeamSettings> {
  readonly starter?: readonly string[];
}

const FIRST_SETTINGS = { instructor: "instructor", share: "student", anonymous: false, double: 0 } as const;
const SAMPLED_WORKS = 24;

/** Reads the class, shares out its work, and finishes whatever a server that was killed had left undone. */
export async function openClass(folder: string, { starter = [], ...given }: ClassOptions): Promise<ServedClass> {
  const marking = await Marking.open(folder);
  const { store } = marking;
  const starters = [...courseStarter(store), ...starter].flatMap((path) => [...readStarter(path)]);
  const served = new ServedClass(marking, new Map(starters));
  const earlier = teamOf(store);
  const settings = settingsFrom(given, earlier);
  if (earlier === undefined) {
    const blank = { ...settings, salt: randomBytes(16).toString("hex"), first: [], second: [] };
    await inTurn(store, async () => saveTeam(store, teamOf(store) ?? blank));
  }
  await served.index.refresh();
  const sharing = ({ markers, share, double }: TeamSettings): string => `${markers.toSorted()} ${share} ${double}`;
  await served.changeTeam((team) =>
    shareOut({ ...team, ...settings }, served.works, sharing(team) !== sharing(settings)),
  );
  if (settings.anonymous) served.ordinaryWords = await ordinaryWordsOf(served);
  await sendUnsentStock(served);
  await marking.publish();
  return served;
}

function settingsFrom(given: Partial<TeamSettings>, earlier: TeamSettings | undefined): TeamSettings {
  const before = earlier ?? FIRST_SETTINGS;
  const { instructor = before.instructor, share = before.share } = given;
  const { anonymous = before.anonymous, double = before.double } = given;
  const wasAlone = earlier === undefined || earlier.markers.join() === earlier.instructor;
  const markers = given.markers ?? (wasAlone ? [instructor] : earlier.markers);
  for (const name of [instructor, ...markers]) {
    if (!/^[^\p{C},]{1,60}$/u.test(name) || name.trim() !== name) {
      throw new UsageError(
        `${JSON.stringify(name)} cannot be a marker's name. Give 1 to 60 characters, with no comma.`,
      );
    }
  }
  const twice = [...groupBy(markers, (name) => name.toLowerCase()).values()].find(({ length }) => length > 1);
  if (twice) throw new UsageError(`--markers names ${twice[0]} twice. Give each marker a name of their own.`);
  if (markers.length === 0) throw new UsageError("--markers names nobody. Give names, such as ana,ben.");
  if (double > 0 && markers.length < 2) {
    throw new UsageError("Marking twice takes two markers. Give --markers ana,ben, or --double 0.");
  }
  return { instructor, markers, share, anonymous, double };
}

/** The starter's words, and those that a quarter of the class uses for something other than their own name. */
async function ordinaryWordsOf({ store, works, starter }: ServedClass): Promise<ReadonlySet<string>> {
  const wordsOf = (files: Tree): Set<string> =>
    new Set([...files.values()].flatMap((bytes) => wordsIn(decodeSaved(bytes)?.text.slice(0, 200_000) ?? "")));
  const sample = works.filter(({ row }) => row.reason === undefined).slice(0, SAMPLED_WORKS);
  const used: string[] = [];
  for (const { student, members } of sample) {
    const words = wordsOf((await workOf(store, recordOf(store, student)))?.files ?? new Map());
    const own = members.flatMap(({ listed }) => wordsIn([listed.name, ...idsOf(listed)].join(" ")));
    for (const word of words) if (!own.includes(word)) used.push(word);
  }
  const common = [...groupBy(used, (word) => word)].filter(
    ([, { length }]) => length >= Math.max(3, sample.length / 4),
  );
  return new Set([...wordsOf(starter), ...common.map(([word]) => word)]);
}
