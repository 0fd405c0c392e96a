import type { VNode } from "preact";
import { decodeSaved } from "../../files/encoding.ts";
import type { Location, Tree } from "../../model/data.ts";
import type { Result } from "../../model/result.ts";
import { counted } from "../../model/wording.ts";
import { groupBy, listOf } from "../../submissions/paths.ts";
import type { ShownCell } from "../notebook/markup.ts";
import { linesOf, visible } from "../text/visible.ts";
import { type KeyedCheck, keyedChecksOf, placeOf } from "../wording.ts";
import { type Highlight, MOST_SOURCE_LINES, Source } from "./files.tsx";
import { NOTEBOOK_STYLE, Notebook } from "./notebook.tsx";
import { prose } from "./verdict.tsx";

/** A comment as a page shows it. Lines count from 1, and `lastLine` is included. */
export interface ShownComment {
  readonly text: string;
  readonly author?: string;
  readonly file?: string;
  readonly cell?: number;
  readonly line?: number;
  readonly lastLine?: number;
  /** It is about work that has since been replaced, so its lines are not those of these files. */
  readonly onEarlierWork?: boolean;
}

/** A student's files, and what markers wrote on them. */
export interface HandedIn {
  /** By their paths in the submission. */
  readonly files?: Tree | undefined;
  /** Those of `files` that are shown as notebooks. */
  readonly notebooks?: ReadonlyMap<string, readonly ShownCell[]>;
  /** For each file that was graded, its path among `files`, where that is not its name. */
  readonly origins?: Readonly<Record<string, string>>;
  /** The paths of files that were too large or too many to show. */
  readonly leftOut?: readonly string[];
  readonly comments?: readonly ShownComment[];
}

/** The anchor of the line at which a check failed, if the page shows that file. */
export function failureAnchor(work: HandedIn, { check: { location } }: KeyedCheck): string | undefined {
  return location && anchorOf(work, location);
}

function anchorOf(work: HandedIn, location: Location): string | undefined {
  const { origins = {}, files = new Map() } = work;
  const path = Object.hasOwn(origins, location.file) ? origins[location.file] : location.file;
  return path !== undefined && files.has(path)
    ? lineAnchor([...files.keys()].indexOf(path), location.cell, location.line)
    : undefined;
}

/** The styles that a page needs for this work, beyond those of every page. */
export function stylesFor({ notebooks, files }: HandedIn): string[] {
  return [...(notebooks?.keys() ?? [])].some((path) => files?.has(path)) ? [NOTEBOOK_STYLE] : [];
}

/** Links to the comments that stand in the source. Any other is given here in full, so that none is lost. */
export function Comments({ work }: { work: HandedIn }): VNode | null {
  const { comments = [] } = work;
  if (comments.length === 0) return null;
  const placed = comments.filter((comment) => isInSource(work, comment));
  return (
    <section id="comments">
      <h2>Comments</h2>
      <div class="card remarks">
        {comments.map((comment) => !placed.includes(comment) && <Remark comment={comment} />)}
        {placed.length > 0 && (
          <nav aria-label="Comments in the source">
            {placed.map((comment) => (
              <a href={`#${commentAnchor(work, comment)}`}>{visible(placeOf(comment))}</a>
            ))}
          </nav>
        )}
      </div>
    </section>
  );
}

/** The files, with each comment below its last line. `result` says at which lines checks failed. */
export function Sources({ work, result }: { work: HandedIn; result: Result }): VNode | null {
  const { files = new Map<string, Uint8Array>(), leftOut = [], comments = [] } = work;
  if (files.size + leftOut.length === 0) return null;
  const findings = groupBy(
    keyedChecksOf(result).flatMap(({ check }) => check.findings ?? []),
    (finding) => anchorOf(work, finding),
  );
  const failures = new Set(keyedChecksOf(result).map((keyed) => failureAnchor(work, keyed)));
  const remark = (comment: ShownComment): VNode => <Remark comment={comment} id={commentAnchor(work, comment)} />;
  return (
    <section id="source">
      <h2>Source</h2>
      {[...files].map(([path, bytes], index) => {
        const cells = work.notebooks?.get(path);
        const text = cells ? undefined : decodeSaved(bytes)?.text;
        const own = comments.filter((comment) => comment.file === path && isInSource(work, comment));
        const byCell = groupBy(own, ({ cell }) => cell);
        const numbered = (code: string, cell?: number): VNode => {
          const here = byCell.get(cell) ?? [];
          const byLastLine = groupBy(here, ({ line, lastLine }) => lastLine ?? line);
          const highlightOf = (at: number): Highlight | undefined => {
            const id = lineAnchor(index, cell, at);
            if (failures.has(id) || findings.has(id)) return { class: "flagged", id };
            const isCommented = here.some(({ line = 0, lastLine = line }) => line <= at && at <= lastLine);
            return isCommented ? { class: "commented" } : undefined;
          };
          const belowLine = (line: number): VNode[] => [
            ...(findings.get(lineAnchor(index, cell, line)) ?? []).map(({ message }) => (
              <span class="aside remark" role="note">
                {prose(message)}
              </span>
            )),
            ...(byLastLine.get(line) ?? []).map(remark),
          ];
          return <Source text={code} highlightOf={highlightOf} below={belowLine} />;
        };
        // Markdown is shown as it reads, so it has no lines for a comment to stand among.
        const below = ({ number, kind }: ShownCell): VNode[] | undefined =>
          byCell
            .get(number)
            ?.filter(({ line }) => line === undefined || kind === "markdown")
            .map(remark);
        return (
          <details class="card remarks" open>
            <summary class="file">{visible(path)}</summary>
            {byCell
              .get(undefined)
              ?.filter(({ line }) => line === undefined)
              .map(remark)}
            {cells ? (
              <Notebook cells={cells} source={({ source, number }) => numbered(source, number)} below={below} />
            ) : text === undefined ? (
              <p class="quiet">{counted(bytes.length, "byte")}: not text.</p>
            ) : (
              numbered(text)
            )}
          </details>
        );
      })}
      {leftOut.length > 0 && <p class="quiet">Also handed in, and not shown: {visible(listOf(leftOut, 40))}.</p>}
    </section>
  );
}

/** A span, since it may stand among the lines of a `pre`. */
function Remark({ comment, id }: { comment: ShownComment; id?: string }): VNode {
  const { text, author, onEarlierWork } = comment;
  const label = [placeOf(comment), onEarlierWork && "in work that has since been replaced", author && `by ${author}`];
  return (
    <span class="aside comment remark" role="note" id={id}>
      <b>{visible(label.filter(Boolean).join(", "))}</b>
      {prose(text)}
    </span>
  );
}

function isInSource({ files, notebooks }: HandedIn, comment: ShownComment): boolean {
  const { file, cell, line, lastLine = line, onEarlierWork } = comment;
  const bytes = file === undefined || onEarlierWork ? undefined : files?.get(file);
  if (bytes === undefined || (lastLine ?? cell) === undefined) return bytes !== undefined;
  const cells = notebooks?.get(file ?? "");
  const text = (cells ?? cell) ? cells?.[(cell ?? 0) - 1]?.source : decodeSaved(bytes)?.text;
  return text !== undefined && (lastLine ?? 0) <= Math.min(linesOf(text).length, MOST_SOURCE_LINES);
}

function commentAnchor({ comments = [] }: HandedIn, comment: ShownComment): string {
  return `comment-${comments.indexOf(comment) + 1}`;
}

function lineAnchor(file: number, cell: number | undefined, line: number): string {
  return `file-${file}${cell === undefined ? "" : `-cell-${cell}`}-line-${line}`;
}
