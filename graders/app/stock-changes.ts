import type { StockComment } from "../gradebook/deductions.ts";
import { saveChanges } from "../marking/changes.ts";
import { checkStock, saveStock, stockOf, updatedCopies } from "../marking/stock.ts";
import { gradeText } from "../rescoring/moves.ts";
import { OpenRun } from "../rescoring/open-run.ts";
import { rescoreStudent } from "../rescoring/update-student.ts";
import { recordOf } from "../store/directory.ts";
import { madeCommentsOf } from "../store/marking-files.ts";
import { marksLogOf } from "../store/marks-log.ts";
import { Store } from "../store/store.ts";
import { inTurn } from "../store/writer.ts";
import { isBlindTo } from "./overview.ts";
import type { Preview, StockEdit } from "./protocol.ts";
import { Refusal } from "./refusal.ts";
import type { ServedClass, ServedWork, Viewer } from "./served-class.ts";
import { scoreIn } from "./work-state.ts";

const MOST_STOCK = 500;

/** Makes a stock comment, or changes one for everybody who has it. With `preview`, it only says who that is. */
export async function editStock(served: ServedClass, viewer: Viewer, edit: StockEdit): Promise<Preview> {
  const { store, rules } = served;
  const { id, text, deduction, retired, preview } = edit;
  const comment = { id, text, deduction };
  checkStock(comment, rules.assignment);
  const all = stockOf(store, rules.assignment);
  const earlier = all.find((each) => each.id === id);
  if (id.includes("/")) throw new Refusal(400, "This comment is in the spec. Change it there, and grade again.");
  if (earlier && !viewer.isInstructor && earlier.author !== viewer.name) {
    throw new Refusal(403, `Only ${earlier.author} and the instructor can change this comment.`);
  }
  if (!earlier && all.length >= MOST_STOCK)
    throw new Refusal(400, `There can be at most ${MOST_STOCK} stock comments.`);
  if (earlier) await served.refresh();
  if (preview) return previewOf(served, viewer, comment);
  const flags = { ...(retired && { retired }), ...(earlier && { unsent: true as const }) };
  await inTurn(store, async () => saveStock(store, { ...comment, author: earlier?.author ?? viewer.name, ...flags }));
  await sendUnsentStock(served);
  return { moves: [] };
}

/** One student a turn, so that markers get in between. A server that is killed meanwhile does the rest when it starts. */
export async function sendUnsentStock({ store, index, marking }: ServedClass): Promise<void> {
  for (const sending of madeCommentsOf(store).filter(({ unsent }) => unsent)) {
    const latest = () => madeCommentsOf(store).find(({ id }) => id === sending.id) ?? sending;
    for (const { student } of index.rows.filter(({ log }) => updatedCopies(log, sending))) {
      await marking.change({ student }, () => {
        const added = updatedCopies(marksLogOf(store, student), latest());
        return new Map(added ? [[student, added]] : []);
      });
      await index.update([student]);
    }
    await inTurn(store, async () => {
      const { unsent: _, ...sent } = latest();
      if (!index.rows.some(({ log }) => updatedCopies(log, sent))) saveStock(store, sent);
    });
  }
}

/** The change is made in a store that writes nothing, so the preview is worked out just as the grades will be. */
async function previewOf(served: ServedClass, viewer: Viewer, comment: StockComment): Promise<Preview> {
  const run = OpenRun.following(new Store(served.store.folder, { dry: true }), "marks");
  const changeTo = async (work: ServedWork): Promise<string> => {
    const { student, log, fingerprint, grade } = work.row;
    const added = updatedCopies(log, comment);
    if (!added?.comments?.length) return "in a second marking, which changes no score";
    saveChanges(run, new Map([[student, added]]));
    const { summary } = await rescoreStudent(run, recordOf(run.store, student));
    const lines = [...run.rules.items.values()].flatMap((item) => {
      const [from, to] = [log, marksLogOf(run.store, student)].map(
        (each) => scoreIn(run.rules, each, fingerprint, item).deducted,
      );
      return from === to ? [] : [`${item.title}: ${from} off → ${to} off`];
    });
    const total = summary.score === grade.score ? [] : [`score ${gradeText(grade)} → ${gradeText(summary)}`];
    return [...lines, ...total].join("; ") || "the text changes";
  };
  const moves: Preview["moves"][number][] = [];
  for (const work of served.works.filter(({ row }) => updatedCopies(row.log, comment))) {
    const isBlind = isBlindTo(served, work, viewer.name);
    moves.push(
      isBlind
        ? { label: "A student who is marked twice", change: "not shown" }
        : { label: served.linkTo(work).label, change: await changeTo(work) },
    );
  }
  return { moves };
}
