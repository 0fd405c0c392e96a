import type { VNode } from "preact";
import { hashBytes } from "../files/hash.ts";
import { counted } from "../model/wording.ts";
import { type Highlight, Source } from "../reports/pages/files.tsx";
import { Bar, Masthead, renderPage } from "../reports/pages/page.tsx";
import { visible } from "../reports/text/visible.ts";
import { percent } from "../reports/wording.ts";
import type { Compared, Comparison } from "./compare.ts";
import { type MatchedPassage, matchesOf } from "./matches.ts";
import type { Pair } from "./pairs.ts";
import type { ShownCode } from "./readers.ts";
import { CAUTION, describeBasis, labelOf, overview } from "./report.ts";

const STYLES = ["similarity/pages.css"];
const COLOURS = 4;

export const PAIR_PAGE = /^pair-\d+\.html$/;

/** The ranking as index.html, and a side-by-side page for each pair, by file name. */
export function similarityPages(comparison: Comparison, title: string, leftOut: string): Map<string, string> {
  return new Map([
    ["index.html", rankingPage(comparison, title, leftOut)],
    ...comparison.pairs.map((pair, index, all) => [pageOf(index), pairPage(pair, index, all.length)] as const),
  ]);
}

function pageOf(index: number): string {
  return `pair-${index + 1}.html`;
}

function rankingPage(comparison: Comparison, title: string, leftOut: string): string {
  const { pairs, skipped } = comparison;
  return renderPage(
    { title: `${title}: similarity`, styles: STYLES },
    <>
      <Masthead kicker="Similarity · for staff only" title={title}>
        <nav>
          <a href="../index.html">← The class</a>
        </nav>
      </Masthead>
      <main>
        <div class="card score">
          <p>
            {overview(comparison)} {visible(leftOut)}
          </p>
          <p class="aside">{CAUTION}</p>
        </div>
        {pairs.length > 0 && <h2>Pairs</h2>}
        <ol>
          {pairs.map(({ left, right, similarity, basis }, index) => (
            <li class="card ranked">
              <a href={pageOf(index)}>
                {labelOf(left.author)} and {labelOf(right.author)} <span class="quiet">{describeBasis(basis)}</span>
              </a>
              <Bar share={similarity} tone="gold" />
              <span class="points strong">{percent(similarity)}</span>
            </li>
          ))}
        </ol>
        <h2>Not compared</h2>
        <ul class="card">
          {skipped.length === 0 && <li>Nobody was skipped.</li>}
          {skipped.map((each) => (
            <li>
              <b>{labelOf(each)}:</b> {visible(each.reason)}
            </li>
          ))}
        </ul>
      </main>
    </>,
  );
}

function pairPage({ left, right, similarity, basis }: Pair<Compared>, index: number, count: number): string {
  const matches = matchesOf(left.fingerprints, right.fingerprints);
  const title = `${labelOf(left.author)} and ${labelOf(right.author)}`;
  return renderPage(
    { title, styles: STYLES, wide: true },
    <>
      <Masthead
        kicker={`Pair ${index + 1} of ${count} · for staff only`}
        title={`${percent(similarity)} alike ${describeBasis(basis)}`.trim()}
      >
        <p class="quiet">
          {counted(matches.length, "passage matches", "passages match")}, apart from names, comments and layout. Choose
          the first line of one to find it on the other side.
        </p>
        <nav>
          <a href="index.html">← All pairs</a>
          <a href="../index.html">The class</a>
          {index > 0 && <a href={pageOf(index - 1)}>Previous</a>}
          {index + 1 < count && <a href={pageOf(index + 1)}>Next</a>}
        </nav>
      </Masthead>
      <main class="sides">
        <Side compared={left} matches={matches} side="left" />
        <Side compared={right} matches={matches} side="right" />
      </main>
    </>,
  );
}

function Side({
  compared,
  matches,
  side,
}: {
  compared: Compared;
  matches: readonly MatchedPassage[];
  side: keyof MatchedPassage;
}): VNode {
  const other = side === "left" ? "right" : "left";
  const marks = new Map<string, Highlight>();
  for (const [index, match] of matches.entries()) {
    const { file, lines } = match[side];
    const link = { id: anchorOf(match, side), href: `#${anchorOf(match, other)}` };
    for (const line of lines) {
      const place = `${line}:${file}`;
      marks.set(place, { class: `match-${index % COLOURS}`, ...marks.get(place), ...(line === lines[0] && link) });
    }
  }
  const matched = (file: string): number => matches.filter((match) => match[side].file === file).length;
  const files = [...compared.sources].sort(([a], [b]) => matched(b) - matched(a));
  return (
    <section>
      <h2>{labelOf(compared.author)}</h2>
      <div class="card pane">
        {files.map(([file, shown]) => (
          <>
            <h3 class="file">{visible(file)}</h3>
            <Code shown={shown} highlightOf={(line) => marks.get(`${line}:${file}`)} />
          </>
        ))}
      </div>
    </section>
  );
}

/** A notebook's lines are numbered within each cell, as everywhere else. */
function Code({ shown, highlightOf }: { shown: ShownCode; highlightOf(line: number): Highlight | undefined }): VNode {
  if (shown.cells === undefined) return <Source text={shown.code} highlightOf={highlightOf} />;
  let next = 0;
  const cells = shown.cells.map(({ number, source, lines }) => {
    const start = next;
    next += lines;
    return [
      <p class="quiet">Cell {number}</p>,
      <Source text={source} highlightOf={(line) => highlightOf(start + line)} />,
    ];
  });
  return <div>{cells}</div>;
}

/** Named by its place, since two matches can start on one line. */
function anchorOf(match: MatchedPassage, side: keyof MatchedPassage): string {
  return `${side}-${hashBytes(match[side].file).slice(0, 8)}-${match[side].lines[0]}`;
}
