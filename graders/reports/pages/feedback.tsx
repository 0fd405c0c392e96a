import type { Reveal } from "../../model/assignment.ts";
import type { Result } from "../../model/result.ts";
import { studentLabel } from "../../model/wording.ts";
import { forStudent } from "../redact.ts";
import { visible } from "../text/visible.ts";
import { Comments, failureAnchor, type HandedIn, Sources, stylesFor } from "./handed-in.tsx";
import { Masthead, renderPage } from "./page.tsx";
import { Rubric, Score } from "./rubric.tsx";

/** The page that goes back to one student. It has no script, and redacts the result by itself. */
export function renderFeedbackPage(whole: Result, reveal: Reveal, work: HandedIn = {}): string {
  const result = forStudent(whole, reveal);
  return renderPage(
    { title: `${result.title}: feedback for ${studentLabel(result)}`, styles: stylesFor(work) },
    <>
      <Masthead kicker="Feedback" title={result.title}>
        <p class="lead">{visible(studentLabel(result))}</p>
      </Masthead>
      <main>
        <Score result={result} />
        <Comments work={work} />
        <Rubric result={result} view={{ most: 40, anchorOf: (keyed) => failureAnchor(work, keyed) }} />
        <Sources work={work} result={result} />
      </main>
    </>,
  );
}

/** What a feedback page says, less its heading, which is the only part that names the student. */
export function withoutName(page: string): string {
  return page.slice(Math.max(0, page.indexOf("<main>")));
}
