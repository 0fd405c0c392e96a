import { expect, test } from "vitest";
import { likenessOf } from "../../graders/submissions/names.ts";

const UUID = "12345678-1a2b-4c3d-8e9f-0123456789ab";

test.each([
  ["sum-3-1.py", "sum.py", "numbered"],
  [`sum-7-${UUID}-1.py`, "sum.py", "numbered"],
  ["lab-1-2-1.py", "lab-1.py", "numbered"],
  ["Makefile-1-1", "Makefile", "numbered"],
  ["data-1-2.tar.gz", "data.tar.gz", "numbered"],
  ["sum-1 (2).py", "sum.py", "decorated"],
  ["Sum (2)-1 - Copy-1.py", "sum.py", "decorated"],
  ["lab-1-1 (1).py", "lab-1.py", "decorated"],
  ["lab-2-1.py", "lab-1.py", undefined],
])("%s is %s with suffixes that were added one after another: %s", (name, wanted, likeness) => {
  expect(likenessOf(name, wanted)).toBe(likeness);
});
