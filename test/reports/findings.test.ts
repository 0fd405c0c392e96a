import { expect, test } from "vitest";
import { reportToGithub } from "../../graders/reports/ci/github.ts";
import { renderFeedbackPage } from "../../graders/reports/pages/feedback.tsx";
import { tree } from "../support/cli.ts";
import { CONTEXT, failed, QUINT, resultOf } from "./samples.ts";

const [{ key }] = QUINT.rubric[0].checks;
const origins = { "a.x": "hw/a.x" };
const findings = Array.from({ length: 12 }, (_, at) => ({ file: "a.x", line: 2, message: `<b>rule ${at}</b>` }));
const result = resultOf(QUINT, { [key]: failed({ findings }) });

test("a page shows each finding below its line, as text", () => {
  const page = renderFeedbackPage(result, "verdict", { files: tree({ "hw/a.x": "first\nsecond\nthird\n" }), origins });
  expect(page).toMatch(/second\n.*&lt;b>rule 0.*&lt;b>rule 11.*third/s);
});

test("GitHub gets as many findings as it shows, at the student's own paths", () => {
  const warnings = reportToGithub(result, { ...CONTEXT, origins }).match(/^::warning .*/gm);
  expect(warnings).toHaveLength(10);
  expect(warnings[0]).toMatch(/file=hw\/a\.x,line=2,.*::<b>rule 0/);
});
