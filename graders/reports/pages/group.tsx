import type { VNode } from "preact";
import { answerIn, shortId } from "../../model/answer.ts";
import { counted } from "../../model/wording.ts";
import { decisionsAbout, exampleOf, isDecided, type ShownDecision, suspicion } from "../class/class.ts";
import type { Mistake } from "../class/mistakes.ts";
import { visible } from "../text/visible.ts";
import { Command } from "./command.tsx";
import { Aside, Comment, Explanation } from "./verdict.tsx";
import { type ClassView, Names, tagFor } from "./view.tsx";

interface Props {
  readonly view: ClassView;
  readonly mistake: Mistake;
}

/** The students who share a mistake, an example of it, and the ways to decide on it. */
export function Group({ view, mistake }: Props): VNode {
  const { key, group, students, status, blocked } = mistake;
  const example = exampleOf(mistake, view.graded);
  const answer = example && answerIn(example);
  const decisions = decisionsAbout(mistake, view.graded);
  const decided = isDecided(mistake, view.graded);
  const tag = view.shown.get(mistake) ?? "";
  return (
    <article class="mistake" id={tag}>
      <h4>
        {counted(students.length, "student")} {status === "review" && <span class="tag pending">to decide</span>}{" "}
        <DecisionTag view={view} mistake={mistake} />
      </h4>
      <Names view={view} students={students} checkKey={key} tag={tag} />
      <Aside label="Likely a fault in the spec" text={decided ? undefined : suspicion(mistake)} />
      {example && <Explanation check={{ ...example, hint: undefined }} most={16} />}
      {decisions.length === 0 && <Comment text={example?.comment} />}
      <Decisions checkKey={key} decisions={decisions} />
      {blocked && <p class="quiet">There is nothing to decide here. Decide on the check that this one requires.</p>}
      {group !== undefined && !blocked && !decided && (
        <>
          <Command label="Give the whole group half credit" name="decide" words={[key, group, "--credit", "50%"]} />
          {answer !== undefined && (
            <Command
              label={`Accept the whole answer of ${view.nameOf(students[0] ?? "")}, for all who gave it`}
              name="decide"
              words={[key, group, "--accept", "--answer", shortId(answer)]}
            />
          )}
        </>
      )}
    </article>
  );
}

/** A group with a decision and no mistake on the page, as when its answer was accepted. It keeps its address. */
export function SettledGroup({ view, checkKey, group }: { view: ClassView; checkKey: string; group: string }): VNode {
  return (
    <article class="mistake" id={tagFor("group", checkKey, group)}>
      <h4>
        Group {visible(group)} <span class="tag decided">decided</span>
      </h4>
      <Decisions checkKey={checkKey} decisions={view.graded.decisionsOn?.(checkKey, group) ?? []} />
    </article>
  );
}

export function DecisionTag({ view, mistake }: Props): VNode | null {
  if (decisionsAbout(mistake, view.graded).length === 0) return null;
  return <span class="tag decided">{isDecided(mistake, view.graded) ? "decided" : "partly decided"}</span>;
}

function Decisions({ checkKey, decisions }: { checkKey: string; decisions: readonly ShownDecision[] }): VNode {
  return (
    <>
      {decisions.map(({ text }) => (
        <p class="aside comment">{visible(text)}</p>
      ))}
      {decisions[0] && <Command label="Take it back" name="decide" words={[checkKey, decisions[0].group, "--undo"]} />}
    </>
  );
}
