// The groups of students who went wrong in one way, and the instructor's decisions on them.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../model/wording.ts";
import type { MistakeDetail, MistakeGroup, Preview, Ruled, Ruling } from "../protocol.ts";
import { request, saving, useLoaded } from "./api.ts";
import { useWindowEvent } from "./keys.ts";
import { Dialog, LinkTo, Markup, Moves, typedIn, Waiting } from "./parts.tsx";
import { remember, UNDONE, useDraft } from "./stored.ts";

const MOST_NAMES = 12;

export function MistakesPage(): VNode {
  const loaded = useLoaded<MistakeGroup[]>("instructor/mistakes");
  return (
    <main class="page">
      <h1>Shared mistakes</h1>
      <p class="lead">Students who failed a check in the same way. Decide once, for all of them.</p>
      {loaded.data === undefined && <Waiting loaded={loaded} />}
      {loaded.data?.length === 0 && <p class="waiting">No check fails or asks for a person.</p>}
      <ul class="groups">
        {loaded.data?.map((group) => (
          <li class="card">
            <p class="row">
              <a class="strong" href={`#/mistakes/${new URLSearchParams({ check: group.check, group: group.id })}`}>
                {group.title}
              </a>
              <Tags group={group} />
              <span class="points">{counted(group.count, "student")}</span>
            </p>
            <p class="quiet">{group.reason}</p>
          </li>
        ))}
      </ul>
    </main>
  );
}

export function MistakePage({ query }: { query: string }): VNode {
  const loaded = useLoaded<MistakeDetail>(`instructor/mistake?${query}`);
  const [form = { credit: "", comment: "" }, setForm] = useDraft<{ credit: string; comment: string }>(
    `decide ${query}`,
  );
  const [asked, setAsked] = useState<{ title: string; ruling: Ruling; preview: Preview }>();
  useWindowEvent(UNDONE, loaded.reload);
  const group = loaded.data;
  if (group === undefined) {
    return (
      <main class="page">
        <Waiting loaded={loaded} />
      </main>
    );
  }
  const ask = (title: string, given: Partial<Ruling>): Promise<boolean> =>
    saving("", async () => {
      const ruling = { check: group.check, group: group.id, comment: form.comment.trim() || undefined, ...given };
      setAsked({ title, ruling, preview: await request<Preview>("instructor/decide", { ...ruling, preview: true }) });
    });
  const decide = (ruling: Ruling): Promise<boolean> =>
    saving("Saved: decision", async () => {
      const { undo } = await request<Ruled>("instructor/decide", ruling);
      if (undo) remember({ what: "decision", path: "instructor/undecide", body: undo, page: location.hash });
      await loaded.reload();
      setForm(undefined);
      setAsked(undefined);
    });
  const askForAll = (event: Event): void => {
    event.preventDefault();
    const credit = form.credit.trim().replace(/ ?%?$/, "%");
    void (credit === "%" ? ask("Comment for the whole group", {}) : ask(`Give the whole group ${credit}`, { credit }));
  };
  return (
    <main class="page">
      <h1>{group.title}</h1>
      <p class="lead">
        {counted(group.count, "student")} <Tags group={group} />
      </p>
      <form class="card score" onSubmit={askForAll}>
        {group.decisions.map((decision) => (
          <p class="aside comment">{decision}</p>
        ))}
        <div class="columns">
          <label>
            Comment for these students
            <input value={form.comment} onInput={(event) => setForm({ ...form, comment: typedIn(event) })} />
          </label>
          <label>
            Credit, as a percentage of the check
            <input
              inputMode="decimal"
              value={form.credit}
              onInput={(event) => setForm({ ...form, credit: typedIn(event) })}
            />
          </label>
        </div>
        <p class="buttons">
          <button type="submit" class="primary">
            See who moves
          </button>
          {group.decisions.length > 0 && (
            <button type="button" onClick={() => ask("Take the decision back", { undo: true })}>
              Take it back
            </button>
          )}
        </p>
      </form>
      <h2>{counted(group.answers.length, "answer")}</h2>
      {group.answers.map(({ id, works, html }) => (
        <article class="card">
          <p class="buttons">
            {works.slice(0, MOST_NAMES).map((work) => (
              <LinkTo work={work} />
            ))}
            {works.length > MOST_NAMES && <span class="quiet">and {works.length - MOST_NAMES} more</span>}
          </p>
          <Markup html={html} />
          {id && (
            <button type="button" onClick={() => ask("Accept this answer as right", { accept: true, answer: id })}>
              Accept this answer
            </button>
          )}
        </article>
      ))}
      {asked && (
        <Dialog
          title={asked.title}
          action="Decide"
          onSubmit={() => decide(asked.ruling)}
          onClose={() => setAsked(undefined)}
        >
          <Moves preview={asked.preview} none="No score moves." />
        </Dialog>
      )}
    </main>
  );
}

function Tags({ group: { decisions, asksForPerson } }: { group: MistakeGroup }): VNode | null {
  if (decisions.length > 0) return <span class="tag decided">decided</span>;
  return asksForPerson ? <span class="tag pending">asks for a person</span> : null;
}
