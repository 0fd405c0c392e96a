import type { VNode } from "preact";
import { decodeSaved } from "../../files/encoding.ts";
import type { Tree } from "../../model/data.ts";
import type { Result } from "../../model/result.ts";
import { counted } from "../../model/wording.ts";
import { groupBy, listOf } from "../../submissions/paths.ts";
import { linesOf, visible } from "../text/visible.ts";
import { type KeyedCheck, keyedChecksOf, placeOf } from "../wording.ts";
import { type Highlight, MOST_SOURCE_LINES, Source } from "./files.tsx";
import { prose } from "./verdict.tsx";

/** A comment as a page shows it. Lines count from 1, and `lastLine` is included. */
export interface ShownComment {
  readonly text: string;
  readonly author?: string;
  readonly file?: string;
  readonly line?: number;
  readonly lastLine?: number;
  /** It is about work that has since been replaced, so its lines are not those of these files. */
  readonly onEarlierWork?: boolean;
}

/** A student's files, and what markers wrote on them. */
export interface HandedIn {
  /** By their paths in the submission. */
  readonly files?: Tree | undefined;
  /** For each file that was graded, its path among `files`, where that is not its name. */
  readonly origins?: Readonly<Record<string, string>>;
  /** The paths of files that were too large or too many to show. */
  readonly leftOut?: readonly string[];
  readonly comments?: readonly ShownComment[];
}

/** The anchor of the line at which a check failed, if the page shows that file. */
export function failureAnchor(work: HandedIn, { check: { location } }: KeyedCheck): string | undefined {
  if (location === undefined) return undefined;
  const { origins = {}, files = new Map() } = work;
  const path = Object.hasOwn(origins, location.file) ? origins[location.file] : location.file;
  return path !== undefined && files.has(path) ? lineAnchor([...files.keys()].indexOf(path), location.line) : undefined;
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
  const failures = new Set(keyedChecksOf(result).map((keyed) => failureAnchor(work, keyed)));
  const remark = (comment: ShownComment): VNode => <Remark comment={comment} id={commentAnchor(work, comment)} />;
  return (
    <section id="source">
      <h2>Source</h2>
      {[...files].map(([path, bytes], index) => {
        const text = decodeSaved(bytes)?.text;
        const own = comments.filter((comment) => comment.file === path && isInSource(work, comment));
        const byLastLine = groupBy(own, ({ line, lastLine }) => lastLine ?? line);
        const highlightOf = (at: number): Highlight | undefined => {
          if (failures.has(lineAnchor(index, at))) return { class: "flagged", id: lineAnchor(index, at) };
          const isCommented = own.some(({ line = 0, lastLine = line }) => line <= at && at <= lastLine);
          return isCommented ? { class: "commented" } : undefined;
        };
        return (
          <details class="card remarks" open>
            <summary class="file">{visible(path)}</summary>
            {byLastLine.get(undefined)?.map(remark)}
            {text === undefined ? (
              <p class="quiet">{counted(bytes.length, "byte")}: not text.</p>
            ) : (
              <Source text={text} highlightOf={highlightOf} below={(line) => byLastLine.get(line)?.map(remark)} />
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

function isInSource({ files }: HandedIn, { file, line, lastLine = line, onEarlierWork }: ShownComment): boolean {
  const bytes = file === undefined || onEarlierWork ? undefined : files?.get(file);
  if (bytes === undefined || lastLine === undefined) return bytes !== undefined;
  const text = decodeSaved(bytes)?.text;
  return text !== undefined && lastLine <= Math.min(linesOf(text).length, MOST_SOURCE_LINES);
}

function commentAnchor({ comments = [] }: HandedIn, comment: ShownComment): string {
  return `comment-${comments.indexOf(comment) + 1}`;
}

function lineAnchor(file: number, line: number): string {
  return `file-${file}-line-${line}`;
}
