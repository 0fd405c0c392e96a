import type { VNode } from "preact";
import { decodeSaved } from "../files/encoding.ts";
import { readReference } from "../goldens/reference.ts";
import { languageNamed } from "../languages/table.ts";
import type { Location } from "../model/data.ts";
import { counted } from "../model/wording.ts";
import { Source } from "../reports/pages/files.tsx";
import { Masthead, renderPage } from "../reports/pages/page.tsx";
import { Listing } from "../reports/pages/verdict.tsx";
import { textRows } from "../reports/text/rows.ts";
import { visible } from "../reports/text/visible.ts";
import type { Loaded } from "../spec/load.ts";
import { embeddingOf, placeIn } from "../syntax/grammar.ts";
import type { Audit, UncaughtMutant } from "./findings.ts";
import { HARD_CODED } from "./hard-coded.ts";
import { ownFiles } from "./mutants.ts";
import { diffRows, OUTSIDE_THE_HANDOUT, placeOf } from "./rows.ts";

/** The reference, with each mutant that no public check catches shown below its line. */
export async function auditPage(audit: Audit, loaded: Loaded): Promise<string> {
  const { assignment } = loaded;
  const { mutants, suggestions, problems } = audit;
  const reference = await readReference(loaded);
  const language = languageNamed(reference?.program?.language ?? assignment.toolchain.language);
  const grammar = await language?.syntax?.();
  const sources = [...(reference ? ownFiles(assignment, reference) : [])]
    .filter(([file]) => language?.extensions.some((extension) => file.endsWith(extension)))
    .map(([file, bytes]) => {
      const saved = decodeSaved(bytes)?.text ?? "";
      const embedding = grammar && embeddingOf(grammar, file);
      return { file, text: embedding?.codeIn(saved) ?? saved, cells: embedding?.cellsIn?.(saved) };
    });
  const marked = [...(mutants?.survivors ?? []), ...(mutants?.onlyHidden ?? [])];
  const survivors = marked.filter((one) => kindOf(one) === "survivor");
  const on = ({ file, cell, line }: Location): UncaughtMutant[] =>
    marked.filter((one) => one.id !== HARD_CODED && one.file === file && one.cell === cell && one.line === line);
  const note = (one: UncaughtMutant): VNode => <Note mutant={one} audit={audit} />;
  return renderPage(
    { title: `${assignment.title}: audit`, styles: ["audit/page.css"], wide: true },
    <>
      <Masthead kicker="Audit · for staff only" title={assignment.title} />
      <main>
        <div class="card score">
          <p>
            {mutants?.compiled
              ? `The checks catch ${mutants.caught} of ${counted(mutants.compiled, "mutant")} of the reference.`
              : "No mutants were tried."}
          </p>
          {problems.map((problem) => (
            <p class="aside">{visible(problem)}</p>
          ))}
          <nav>
            {survivors
              .filter((one, at) => survivors.findIndex((other) => placeOf(other) === placeOf(one)) === at)
              .map((one) => (
                <a href={`#m-${one.id}`}>{placeOf(one)}</a>
              ))}
          </nav>
        </div>
        {marked.filter(({ id }) => id === HARD_CODED).map(note)}
        {sources.map(({ file, text, cells }) => (
          <section>
            <h2>{visible(file)}</h2>
            <div class="card">
              <Source
                text={text}
                highlightOf={(line) => on(placeIn({ file, cells }, line)).map((one) => ({ class: kindOf(one) }))[0]}
                below={(line) => on(placeIn({ file, cells }, line)).map(note)}
              />
            </div>
          </section>
        ))}
        {suggestions !== undefined && suggestions.checks.length > 0 && (
          <section>
            <h2>Suggested checks</h2>
            <p class="aside">{OUTSIDE_THE_HANDOUT}</p>
            {suggestions.checks.map(({ line, id, yaml }) => (
              <div class="card" id={`c-${line}-${id}`}>
                <Listing label={`For the line ${visible(line)}`} rows={textRows(yaml)} />
              </div>
            ))}
          </section>
        )}
      </main>
    </>,
  );
}

function Note({ mutant, audit }: { mutant: UncaughtMutant; audit: Audit }): VNode {
  const { id, operator, diff, score, dismissed, caughtBy } = mutant;
  const check = audit.suggestions?.checks.find(({ catches }) => catches.includes(id));
  const heading = { survivor: "Survives", dismissed: "Dismissed", hidden: "Only hidden checks catch it" }[
    kindOf(mutant)
  ];
  return (
    <span class={`remark mutant ${kindOf(mutant)}`} id={`m-${id}`}>
      <b>
        {heading}: {operator.replaceAll("-", " ")}, earns {score} of {audit.reference.maxScore} <code>{id}</code>
      </b>
      {diffRows(diff)
        .flat()
        .map(([tone, text]) => (
          <code class={`change ${tone}`}>{text}</code>
        ))}
      {visible(dismissed ?? caughtBy.join(", "))}
      {check && <a href={`#c-${check.line}-${check.id}`}>A suggested check catches it.</a>}
    </span>
  );
}

function kindOf({ dismissed, caughtBy }: UncaughtMutant): "survivor" | "dismissed" | "hidden" {
  return dismissed !== undefined ? "dismissed" : caughtBy.length > 0 ? "hidden" : "survivor";
}
