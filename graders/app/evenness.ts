// How evenly the team marks: agreement, lean, disagreements, and like code with unlike marks.

import { setImmediate as letOthersRun } from "node:timers/promises";
import { hashData } from "../files/hash.ts";
import type { Item } from "../gradebook/marks.ts";
import { alphaOf, leansOf } from "../marking/agreement.ts";
import { tokensIn } from "../marking/like-code.ts";
import { compareClass, type StudentCode } from "../similarity/compare.ts";
import { type Reader, readersFor } from "../similarity/readers.ts";
import { recordOf } from "../store/directory.ts";
import type { MarksLog } from "../store/mark-records.ts";
import { secondLogOf } from "../store/marks-log.ts";
import { workOf } from "../store/output.ts";
import { authorOf } from "./class-index.ts";
import type { Disagreement, Evenness, GivenScore, UnlikeMarks } from "./protocol.ts";
import type { ServedClass, ServedWork } from "./served-class.ts";
import { choiceOf, scoreIn } from "./work-state.ts";

const LEAST_SIMILARITY = 0.8;
/** Of a line's points. */
const LEAST_GAP = 0.25;
const MOST_PAIRS = 5000;
const MOST_LISTED = 100;

/** For a language with no grammar. */
const BY_WORDS: Reader = {
  extensions: [""],
  codeIn: (_file, code) => ({ code }),
  async read(_file, code) {
    const all = code.split("\n").flatMap((line, index) => tokensIn(line).map((token) => ({ token, line: index + 1 })));
    return [{ tokens: all.map(({ token }) => token), lines: all.map(({ line }) => line) }];
  },
};

export function evennessOf(served: ServedClass): Evenness {
  const disagreements: Disagreement[] = [];
  const lines = manualLines(served).map((item) => {
    const scoreOf = scorerFor(served, item);
    const marked = served.works.map((work) => {
      const { log } = work.row;
      // Agreement is between the markers themselves, so what the instructor said afterwards is left out.
      const first = scoreOf(work, { ...log, marks: log.marks.filter((mark) => !("reason" in mark)) });
      const second = scoreOf(work, secondLogOf(log));
      return { work, first, second: second?.marker === first?.marker ? undefined : second };
    });
    const pairs = marked.flatMap(({ work, first, second }) => (first && second ? [{ work, first, second }] : []));
    const differing = pairs.filter(({ first, second }) => first.score !== second.score);
    for (const { work, first, second } of differing) {
      const last = scoreOf(work, work.row.log);
      const about = { work: served.linkTo(work), submission: work.row.fingerprint, line: choiceOf(item) };
      disagreements.push({ ...about, first, second, settled: last?.hasReason ? last : undefined });
    }
    const judgements = marked.flatMap(({ work, first, second }) =>
      [first, second].flatMap((given) => (given ? [{ ...given, autoScore: work.row.grade.autoScore }] : [])),
    );
    return {
      ...choiceOf(item),
      pairs: pairs.length,
      same: pairs.length - differing.length,
      alpha: alphaOf(pairs.map(({ first, second }) => [first.score, second.score])),
      leans: leansOf(judgements).sort((a, b) => b.lean - a.lean),
    };
  });
  const gapOf = ({ first, second, settled }: Disagreement): number =>
    settled ? 0 : Math.abs(first.score - second.score);
  return { double: served.team.double, lines, disagreements: disagreements.sort((a, b) => gapOf(b) - gapOf(a)) };
}

export async function unlikeMarksOf(served: ServedClass): Promise<UnlikeMarks[]> {
  const works = new Map(served.works.map((work) => [work.student, work]));
  const pairs = await likePairsOf(served);
  const found = manualLines(served).flatMap((item) => {
    const scoreOf = scorerFor(served, item);
    return pairs.flatMap(({ students, similarity }) => {
      const sides = students.flatMap((student) => {
        const work = works.get(student);
        const given = work && scoreOf(work, work.row.log);
        return given ? [{ ...served.linkTo(work), marker: given.marker, score: given.score }] : [];
      });
      const [a, b] = sides;
      const gap = a && b ? Math.abs(a.score - b.score) / item.outOf : 0;
      return gap >= LEAST_GAP ? [{ line: choiceOf(item), similarity, sides, gap }] : [];
    });
  });
  return found.sort((a, b) => b.gap * b.similarity - a.gap * a.similarity).slice(0, MOST_LISTED);
}

interface LikePair {
  readonly students: readonly string[];
  readonly similarity: number;
}

const compared = new WeakMap<ServedClass, { readonly of: string; readonly pairs: Promise<LikePair[]> }>();

/** Reading a class's code takes seconds, so it is done again only when the work has changed. */
function likePairsOf(served: ServedClass): Promise<LikePair[]> {
  const works = served.works.filter(({ tasks }) => tasks.length > 0);
  const of = hashData(works.map(({ student, row }) => [student, row.stored]));
  const last = compared.get(served);
  const pairs = last?.of === of ? last.pairs : compare(served, works);
  compared.set(served, { of, pairs });
  return pairs;
}

async function compare({ store, rules, starter }: ServedClass, works: readonly ServedWork[]): Promise<LikePair[]> {
  async function* students(): AsyncIterable<StudentCode> {
    for (const { student } of works) {
      const work = await workOf(store, recordOf(store, student));
      if (work) yield { student, files: work.files };
      await letOthersRun();
    }
  }
  const readers = await readersFor(rules.assignment);
  const isRead = rules.assignment.handIn.files.some((name) =>
    readers.some(({ extensions }) => extensions.some((end) => name.endsWith(end))),
  );
  const options = { given: [starter], keepCommon: true, threshold: LEAST_SIMILARITY, top: MOST_PAIRS };
  const { pairs } = await compareClass(students(), { ...options, readers: isRead ? readers : [...readers, BY_WORDS] });
  return pairs.map(({ left, right, similarity }) => ({
    students: [left.author.student, right.author.student],
    similarity,
  }));
}

function manualLines({ rules }: ServedClass): Item[] {
  return [...rules.items.values()].filter(({ kind, line }) => kind === "line" && line?.manual);
}

function scorerFor({ rules }: ServedClass, item: Item) {
  return ({ row }: ServedWork, log: MarksLog): (GivenScore & { hasReason: boolean }) | undefined => {
    const { mark, score } = scoreIn(rules, log, row.fingerprint, item);
    return mark && score !== undefined ? { marker: authorOf(mark), score, hasReason: !!mark.reason } : undefined;
  };
}
