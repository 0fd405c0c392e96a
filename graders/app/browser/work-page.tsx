// One student's work: the code on one side, and the marks, stock comments and checks on the other.

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { OpenedWork, ShownItem, ShownStock } from "../protocol.ts";
import { useLoaded } from "./api.ts";
import { ChecksPanel, VersionChoice } from "./checks-panel.tsx";
import { CodePane } from "./code-pane.tsx";
import type { CommentDraft } from "./comments.tsx";
import { leaveField, useKeys, useWindowEvent } from "./keys.ts";
import { ItemCard, markForKey } from "./marks-panel.tsx";
import { figure, Key, Meter, Waiting } from "./parts.tsx";
import { History, RegradeDialog } from "./regrade.tsx";
import { StockDialog, StockPanel } from "./stock.tsx";
import { UNDONE, useDraft } from "./stored.ts";
import { useCode } from "./use-code.ts";
import { useComments } from "./use-comments.tsx";
import { type OpenWork, type Step, useWork } from "./use-work.ts";

type OpenDialog =
  { readonly kind: "regrade" } | { readonly kind: "stock"; readonly stock?: ShownStock; readonly fromDraft?: true };

const STEPS: Readonly<Record<string, Step>> = { n: "nextUnmarked", "<": "previous", ">": "next" };

export function WorkPage({ id }: { id: string }): VNode {
  const loaded = useLoaded<OpenedWork>(`work/${id}`);
  useWindowEvent(UNDONE, loaded.reload);
  if (loaded.data) return <Work key={loaded.data.state.submission} opened={loaded.data} reload={loaded.reload} />;
  return (
    <main class="page">
      <Waiting loaded={loaded} />
    </main>
  );
}

function Work({ opened, reload }: { opened: OpenedWork; reload(): Promise<void> }): VNode {
  const work = useWork(opened);
  const [{ state, change }, { content }] = [work, opened];
  const { items, regradable } = state;
  const [dialog, setDialog] = useState<OpenDialog>();
  const [draft, setDraft] = useDraft<CommentDraft>(`${state.id} comment`);
  const code = useCode(content, draft?.place.file);
  const commenting = useComments(work, content, code, [draft, setDraft], () =>
    setDialog({ kind: "stock", fromDraft: true }),
  );
  const isOpen = ({ isMine, mark }: ShownItem): boolean => isMine && mark === undefined;
  const [activeId, setActiveId] = useState((items.find(isOpen) ?? items[0])?.id);
  const active = items.find(({ id }) => id === activeId);
  // After an undo, the next key is for the line that has just lost its mark.
  useLayoutEffect(() => setActiveId(opened.state.items.find(isOpen)?.id ?? activeId), [opened]);
  useLayoutEffect(() => void (draft === undefined && leaveField()), []);
  useLayoutEffect(() => document.querySelector(".item.active")?.scrollIntoView({ block: "nearest" }), [activeId]);

  const giveMark = async (item: ShownItem, mark: string): Promise<boolean> => {
    const following = items.slice(items.indexOf(item) + 1).find(isOpen);
    if (following) setActiveId(following.id);
    const isSaved = await change({ kind: "mark", item: item.id, mark }, `${item.title}, ${mark}`);
    if (!isSaved) setActiveId(item.id);
    return isSaved;
  };
  const closeDialog = (): void => {
    setDialog(undefined);
    requestAnimationFrame(() => document.activeElement === document.body && leaveField());
  };

  useKeys((key, { shiftKey, repeat }) => {
    if (work.isLeaving()) return false;
    if (code.onKey(key, shiftKey)) return true;
    // A key that is held down must not run through the rubric, or through the class.
    if (repeat) return false;
    const [step, mark] = [STEPS[key], active?.canMark ? markForKey(active, key) : undefined];
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (commenting.onKey(key)) return true;
    if (active?.levels.length === 0 && /^[\d.]$/.test(key)) {
      // The digit goes on into the field. Taken as the mark, the 1 of 15 would leave the 5 for the next line.
      document.querySelector<HTMLElement>(".item.active input")?.focus();
      return false;
    }
    if (step) void work.go(step);
    else if (active && mark !== undefined) void giveMark(active, mark);
    else if (active && sideways) setActiveId((items[items.indexOf(active) + sideways] ?? active).id);
    else if (active?.mark && key === "Backspace")
      void change({ kind: "unmark", item: active.id }, `${active.title} unmarked`);
    else if (key === "m" || key === "t")
      document.querySelector<HTMLElement>(`.item.active ${key === "m" ? "input" : "textarea"}`)?.focus();
    else if (key === "s") setDialog({ kind: "stock" });
    else if (key === "r" && regradable.length > 0) setDialog({ kind: "regrade" });
    else return false;
    return true;
  });

  return (
    <main class="work">
      <WorkBar work={work} />
      <CodePane content={content} code={code} commenting={commenting}>
        {state.reason && <p class="aside">{state.reason}</p>}
        <VersionChoice state={state} content={content} onChosen={reload} />
      </CodePane>
      <div class="side">
        <section>
          <h2 class="row">
            Marks
            {regradable.length > 0 && (
              <button type="button" class="plain points" onClick={() => setDialog({ kind: "regrade" })}>
                Regrade <Key name="r" />
              </button>
            )}
          </h2>
          {items.length === 0 && <p class="quiet small">Nothing here awaits a mark.</p>}
          {items.map((item) => (
            <ItemCard
              key={item.id}
              workId={state.id}
              item={item}
              isActive={item === active}
              onActivate={() => setActiveId(item.id)}
              onMark={(mark) => giveMark(item, mark)}
              onChange={change}
            />
          ))}
          {state.notes.map((note) => (
            <p class="aside small">{note}</p>
          ))}
        </section>
        <StockPanel state={state} onGive={commenting.give} onEdit={(stock) => setDialog({ kind: "stock", stock })} />
        <ChecksPanel state={state} content={content} onGoTo={code.goTo} />
        {state.history.length > 0 && (
          <section>
            <h2>History</h2>
            <History lines={state.history} />
          </section>
        )}
      </div>
      {dialog?.kind === "stock" && (
        <StockDialog
          stock={dialog.stock}
          start={{
            text: (dialog.fromDraft && draft?.text) || "",
            item: state.lines.find(({ id }) => id === activeId)?.id,
          }}
          lines={state.lines}
          onClose={closeDialog}
          onSaved={async (stock) => {
            if (dialog.fromDraft) commenting.save({ stock });
            else await reload();
            closeDialog();
          }}
        />
      )}
      {dialog?.kind === "regrade" && (
        <RegradeDialog
          title={`Regrade ${state.label}`}
          subject={state.id}
          choices={regradable}
          start={{ item: activeId ?? regradable.at(-1)?.id ?? "", mark: "", reason: "" }}
          history={state.history}
          onSave={(regrade) => change(regrade, "regrade")}
          onClose={closeDialog}
        />
      )}
    </main>
  );
}

function WorkBar({ work: { state, go } }: { work: OpenWork }): VNode {
  const { label, score, maxScore, progress } = state;
  return (
    <div class="work-bar">
      <h1>{label}</h1>
      <span class={`tag ${state.state}`}>{score === null ? state.state : `${figure(score)} of ${maxScore}`}</span>
      <span class="pile quiet small">
        {progress.total > 0 && [<Meter progress={progress} />, ` ${progress.done} of ${progress.total} marked`]}
      </span>
      <button type="button" disabled={!state.previous} onClick={() => go("previous")}>
        Previous <Key name="<" />
      </button>
      <button type="button" disabled={!state.next} onClick={() => go("next")}>
        Next <Key name=">" />
      </button>
      {progress.total > 0 && (
        <button type="button" class="primary" onClick={() => go("nextUnmarked")}>
          Next unmarked <Key name="n" />
        </button>
      )}
    </div>
  );
}
