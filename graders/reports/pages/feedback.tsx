import type { Reveal } from "../../model/assignment.ts";
import type { Result } from "../../model/result.ts";
import { forStudent } from "../redact.ts";
import { visible } from "../text/visible.ts";
import { fullName } from "../wording.ts";
import { Masthead, renderPage } from "./page.tsx";
import { Rubric, Score } from "./rubric.tsx";

/** The page that goes back to one student. It has no script, and redacts the result by itself. */
export function renderFeedbackPage(whole: Result, reveal: Reveal): string {
  const result = forStudent(whole, reveal);
  return renderPage(
    { title: `${result.title}: feedback for ${fullName(result)}` },
    <>
      <Masthead kicker="Feedback" title={result.title}>
        <p class="lead">{visible(fullName(result))}</p>
      </Masthead>
      <main>
        <Score result={result} />
        <Rubric result={result} view={{ most: 40 }} />
      </main>
    </>,
  );
}
