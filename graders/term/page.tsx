import type { VNode } from "preact";
import { counted, studentLabel } from "../model/wording.ts";
import { Masthead, renderPage } from "../reports/pages/page.tsx";
import { visible } from "../reports/text/visible.ts";
import type { Cell } from "./add-up.ts";
import type { Term } from "./table.ts";

export function renderTermPage({ assignments, rules, rows }: Term): string {
  const weight = rules.weights.reduce((a, b) => a + b, 0);
  const policy = [
    rules.drop > 0 && `Each student's lowest ${rules.drop === 1 ? "score is" : `${rules.drop} scores are`} dropped.`,
    rules.lateDays > 0 && `Each student has ${counted(rules.lateDays, "free late day")}.`,
    rules.zeroAbsent && "An absent student has 0.",
    "A student with a missing or unfinished grade has no total.",
  ];
  return renderPage(
    { title: "The term", styles: ["reports/pages/class.css"], wide: true },
    <>
      <Masthead kicker={`${counted(rows.length, "student")} · for staff only`} title="The term">
        <p>{policy.filter(Boolean).join(" ")}</p>
      </Masthead>
      <main>
        <table>
          <thead>
            <tr>
              <th scope="col">Student</th>
              <th scope="col" class="number">
                Total
              </th>
              {assignments.map(({ title, total }, index) => (
                <th scope="col" class="number">
                  {visible(title)}
                  <br />
                  <small>
                    {total} points, {Number((((rules.weights[index] ?? 0) * 100) / weight).toFixed(1))}%
                  </small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ id, name, percent, cells }) => (
              <tr>
                <th scope="row">{visible(studentLabel({ id, name }))}</th>
                <td class="number">{percent === null ? "no total" : <strong>{percent}%</strong>}</td>
                {cells.map((cell) => (
                  <ScoreCell cell={cell} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </main>
    </>,
  );
}

function ScoreCell({ cell: { state, score, lateDays, dropped } }: { cell: Cell }): VNode {
  const remarks = [state !== "graded" && state, lateDays > 0 && counted(lateDays, "late day"), dropped && "dropped"];
  return (
    <td class="number">
      <small class="quiet">{remarks.filter(Boolean).join(", ")}</small> {dropped ? <s>{score}</s> : score}
    </td>
  );
}
