import { expect, test } from "vitest";
import { CAPS, cappingFor } from "../../graders/grading/cap.ts";
import { NOTHING_OBSERVED } from "../../graders/model/observation.ts";

test("a check has room for as much output as it states, and for not much more", () => {
  const text = "7".repeat(CAPS.check + 1);
  const checks = [text, "7"].map((stated, index) => ({
    key: `l/${index}`,
    keep: [],
    action: { kind: "run" },
    expect: { stdout: { kind: "equals", text: stated } },
  }));
  const cap = cappingFor({ rubric: [{ checks }], goldens: {} });
  const tooLarge = checks.map(
    (check) => cap(check, { ...NOTHING_OBSERVED, stdout: text }).capped?.tooLarge !== undefined,
  );
  expect(tooLarge).toEqual([false, true]);
});
