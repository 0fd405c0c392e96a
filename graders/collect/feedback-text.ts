import { decodeSaved } from "../files/encoding.ts";
import { withLineFeeds } from "../files/text.ts";
import { followingSpec } from "../gradebook/deductions.ts";
import { notebookIn } from "../languages/table.ts";
import { fenced, literal, renderMarkdown } from "../reports/ci/markdown.ts";
import { forStudent } from "../reports/redact.ts";
import { cut, visible } from "../reports/text/visible.ts";
import { placeOf } from "../reports/wording.ts";
import type { Comment } from "../store/mark-records.ts";
import { commentsInForce, marksLogOf } from "../store/marks-log.ts";
import { type StudentRecord, submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { keptSubmission } from "../store/submissions.ts";
import { inOrder } from "../submissions/paths.ts";
import { withArchivesOpened } from "../submissions/same-work.ts";

const MOST_LINES = 30;

/** One student's feedback as Markdown. It names nobody, so the members of a group who fared alike get the same text. */
export async function feedbackText(store: Store, record: StudentRecord): Promise<string> {
  const assignment = store.assignment(record.assignment);
  const reveal = store.manifest.settings.reveal ?? assignment.reveal;
  const result = forStudent(store.result(record.student), reveal);
  const { stored, fingerprint } = submissionOf(record);
  const comments = followingSpec(commentsInForce(marksLogOf(store, record.student)), assignment)
    .filter(({ submission }) => submission === fingerprint)
    .sort(
      (a, b) => inOrder(a.file ?? "", b.file ?? "") || (a.cell ?? 0) - (b.cell ?? 0) || (a.line ?? 0) - (b.line ?? 0),
    );
  const files = comments.length > 0 && stored ? await withArchivesOpened(keptSubmission(store, stored).files) : [];
  const sourceOf = ({ file: path, cell }: Comment): string | undefined => {
    const file = files.find((each) => each.path === path);
    if (file === undefined || cell === undefined) return file && decodeSaved(file.read())?.text;
    const notebook = notebookIn(file.path, file.read());
    return notebook && "cells" in notebook ? notebook.cells[cell - 1]?.source : undefined;
  };
  const blocks = [
    renderMarkdown(result, { rerun: () => "", mostBytes: Number.POSITIVE_INFINITY }).trimEnd(),
    ...(comments.length > 0 ? ["## Comments"] : []),
    ...comments.flatMap((comment) => commentBlocks(comment, sourceOf(comment))),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function commentBlocks({ text, file, cell, line, lastLine = line }: Comment, source: string | undefined): string[] {
  const said = withLineFeeds(text)
    .split("\n")
    .map((each) => `> ${literal(each, Number.POSITIVE_INFINITY)}`)
    .join("\n>\n");
  if (file === undefined) return [said];
  const heading = `### ${placeOf({ file: literal(file), cell, line, lastLine })}`;
  if (line === undefined || lastLine === undefined) return [heading, said];
  const quoted = withLineFeeds(source ?? "")
    .split("\n")
    .slice(line - 1, Math.min(lastLine, line - 1 + MOST_LINES))
    .map((code, index) => `${String(line + index).padStart(4)}  ${cut(visible(code.replaceAll("\t", "    ")), 200)}`);
  return [heading, ...(source && quoted.length > 0 ? [fenced(quoted.join("\n"))] : []), said];
}
