import { counted } from "../../model/wording.ts";
import { type GradedClass, talliesOf } from "../class/class.ts";
import { secondOpinionsSentence } from "../second-opinions.ts";
import { Attention } from "./attention.tsx";
import { Checks, TopMistakes } from "./checks.tsx";
import { Command } from "./command.tsx";
import { Masthead, renderPage } from "./page.tsx";
import { Scores } from "./scores.tsx";
import { Students } from "./students.tsx";
import { viewOf } from "./view.tsx";

export interface IndexOptions {
  /** The name of a student's pages in staff/ and feedback/, less `.html`. */
  readonly fileNameOf: (student: string) => string;
  /** Anything else that staff must look at, such as a submission that is on no roster. */
  readonly notices?: readonly string[];
}

/** DIR/index.html. It links to DIR/staff/<student>.html for everything about one student. */
export function renderIndexPage(graded: GradedClass, { fileNameOf, notices = [] }: IndexOptions): string {
  const view = viewOf(graded, talliesOf(graded), fileNameOf);
  const opinions = secondOpinionsSentence(graded.students.flatMap(({ secondOpinions = [] }) => secondOpinions));
  return renderPage(
    {
      title: `${graded.assignment.title}: the class`,
      styles: ["reports/pages/class.css"],
      scripts: ["reports/pages/commands.js", "reports/pages/table.js"],
      wide: true,
    },
    <>
      <Masthead
        kicker={`${counted(graded.students.length, "student")} · for staff only`}
        title={graded.assignment.title}
      >
        <nav aria-label="Sections">
          <a href="#attention">Needs attention</a>
          <a href="#mistakes">Shared mistakes</a>
          <a href="#scores">Scores</a>
          <a href="#checks">Checks</a>
          <a href="#students">Students</a>
          <a href="#similarity">Similarity</a>
        </nav>
      </Masthead>
      <main>
        <div class="pair">
          <div>
            <Attention view={view} notices={notices} />
            <TopMistakes view={view} />
          </div>
          <Scores graded={graded} />
        </div>
        <Checks view={view} />
        <Students view={view} />
        <section id="similarity">
          <h2>Similarity</h2>
          <div class="card">
            <Command label="Compare the submissions" name="similarity" />
            <p>
              Once that has run, see <a href="similarity/index.html">the pairs that are most alike</a>.
            </p>
          </div>
        </section>
      </main>
      {opinions && <footer>{opinions}</footer>}
    </>,
  );
}
