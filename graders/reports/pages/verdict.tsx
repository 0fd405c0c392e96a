import type { ComponentChildren, VNode } from "preact";
import type { Text } from "../../model/data.ts";
import type { CheckResult, TableExcerpt, Verdict } from "../../model/result.ts";
import { hintOf, limitNote, STDERR_TITLE } from "../explain.ts";
import { type ShownLine, showDifference } from "../text/difference.ts";
import { diffRows } from "../text/lines.ts";
import { isBlank, type Row, textRows, transcriptLines } from "../text/rows.ts";
import { differenceBeside, leftOutOf } from "../text/table.ts";
import { cut, visible, visibleLines } from "../text/visible.ts";
import { placeOf } from "../wording.ts";

interface Props {
  readonly check: CheckResult;
  /** The most lines of any one text. */
  readonly most: number;
  /** The anchor of the check's location, on a page that shows the source. */
  readonly anchor?: string | undefined;
}

const STAFF_COMMENT = "Staff comment";

/** What was tried, what happened and what to do next. */
export function Explanation({ check, most, anchor }: Props): VNode {
  const { tried, transcript, table, texts, detail, stderr, location, advice } = check;
  const difference = differenceBeside(check);
  const place = location && visible(placeOf(location));
  return (
    <div class="explanation">
      <Prose text={check.reason} />
      {tried && <Listing label="What was tried" rows={textRows(tried, most)} />}
      {!!transcript?.length && <Listing label="The conversation" rows={transcriptLines(transcript, most)} />}
      {table && <RowsThatDiffer table={table} />}
      {difference && <FirstDifference difference={difference} />}
      {texts && (!difference || /\n./.test(texts.expected) || /\n./.test(texts.actual)) && (
        <Listing label="Line by line: − expected, + got" rows={diffRows(texts, most)} />
      )}
      {place && <p>At {anchor ? <a href={`#${anchor}`}>{place}</a> : place}</p>}
      {detail && <Listing label={visible(check.detailTitle ?? "Details")} rows={textRows(detail, most)} />}
      <Prose text={advice} />
      <Prose text={limitNote(check)} />
      {stderr && <Listing label={STDERR_TITLE} rows={textRows(stderr, most)} />}
      <Aside label="Hint" text={hintOf(check)} />
    </div>
  );
}

export function Listing({ label, rows }: { label: ComponentChildren; rows: readonly Row[] }): VNode | null {
  if (isBlank(rows)) return null;
  return (
    <figure>
      <figcaption>{label}</figcaption>
      <pre>
        {rows.map((row) => [
          row.map(([tone, text]) => (tone === "plain" ? text : <span class={tone}>{text}</span>)),
          "\n",
        ])}
      </pre>
    </figure>
  );
}

export function Aside({ label, text }: { label: string; text: Text | undefined }): VNode | null {
  return text ? (
    <p class={label === STAFF_COMMENT ? "aside comment" : "aside"}>
      <b>{label}:</b> {prose(text)}
    </p>
  ) : null;
}

export function Comment({ text }: { text: Text | undefined }): VNode {
  return <Aside label={STAFF_COMMENT} text={text} />;
}

export function Prose({ text }: { text: Text | undefined }): VNode | null {
  return text ? <p class="prose">{prose(text)}</p> : null;
}

export function prose(text: Text): string {
  return visibleLines(cut(text, 10_000)).join("\n");
}

function FirstDifference({ difference }: { difference: NonNullable<Verdict["difference"]> }): VNode {
  const { expected, actual, remark } = showDifference(difference);
  const side = (tone: string, { before, at, after }: ShownLine): VNode => (
    <dd>
      {before}
      {at && <mark class={tone}>{at}</mark>}
      {after}
    </dd>
  );
  return (
    <figure>
      <figcaption>First difference</figcaption>
      <dl class="difference">
        <dt>expected</dt>
        {side("good", expected)}
        <dt>got</dt>
        {side("bad", actual)}
      </dl>
      {remark && <p>{remark}</p>}
    </figure>
  );
}

function RowsThatDiffer({ table }: { table: TableExcerpt }): VNode {
  const rest = leftOutOf(table);
  return (
    <figure class="excerpt">
      <figcaption>Rows that differ</figcaption>
      <table>
        <tr>
          <td />
          {table.columns.map((name) => (name === "" ? <td /> : <th scope="col">{visible(name)}</th>))}
        </tr>
        {table.rows.map(({ side, cells, wrong }) => (
          <tr>
            <th scope="row">{side}</th>
            {cells.map((cell, at) => (
              <td>
                {wrong.includes(at) ? (
                  <mark class={side === "got" ? "bad" : "good"}>{visible(cell)}</mark>
                ) : (
                  visible(cell)
                )}
              </td>
            ))}
          </tr>
        ))}
      </table>
      {rest && <p class="quiet">{rest}</p>}
    </figure>
  );
}
