import { createHash } from "node:crypto";
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { replayCheck } from "../../graders/batch/replay.ts";
import { publicCopy } from "../../graders/bundles/public-copy.ts";
import { bytesOfBlob } from "../../graders/files/blobs.ts";
import { decodeSaved } from "../../graders/files/encoding.ts";
import { hashData, LongText } from "../../graders/files/hash.ts";
import { bytesToText, isBinary, withLineFeeds } from "../../graders/files/text.ts";
import { cleaned } from "../../graders/spec/fixtures.ts";
import { assignmentInForce } from "../../graders/store/output.ts";
import { Store } from "../../graders/store/store.ts";
import { course } from "../support/course.ts";

test("cleaning a fixture's bytes gives what cleaning its text gives, since goldens hold the hash", () => {
  const asText = (bytes) => {
    const saved = decodeSaved(bytes);
    const isUnicode = saved !== undefined && (saved.encoding === "utf-8" || saved.bom);
    return isUnicode && !isBinary(saved.text) ? Buffer.from(withLineFeeds(saved.text)) : bytes;
  };
  const start = fc.constantFrom("", "", "efbbbf", "fffe", "feff");
  const piece = fc.constantFrom(
    "0d0a",
    "0d0a",
    "0d",
    "0a",
    "61",
    "c3a9",
    "e9",
    "00",
    "01",
    "1b",
    "6100",
    "0d000a00",
    "efbbbf",
  );
  fc.assert(
    fc.property(start, fc.array(piece, { maxLength: 7 }), (first, pieces) => {
      const bytes = Buffer.from(first + pieces.join(""), "hex");
      expect(Buffer.from(cleaned(bytes))).toEqual(asText(Buffer.from(first + pieces.join(""), "hex")));
      expect(bytes.toString("hex")).toBe(first + pieces.join(""));
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test("long text is hashed in pieces to what it is hashed to whole, since goldens hold the hash", () => {
  const piece = fc.constantFrom("22", "5c", "0a", "61", "c3a9", "e282ac", "f09f9880", "80", "e9", "f09f");
  fc.assert(
    fc.property(
      fc.integer({ min: 32_756, max: 32_768 }),
      fc.array(piece, { minLength: 8, maxLength: 16 }),
      (length, pieces) => {
        const bytes = Buffer.concat([Buffer.alloc(length, "a"), Buffer.from(pieces.join(""), "hex")]);
        const around = (text) => hashData({ z: [text, 1], a: text });
        expect(around(new LongText(bytes))).toBe(around(bytesToText(bytes)));
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

test("a large data file reaches programs whole, is stored once beside the assignment, and serves a replay", async () => {
  const clean = "1,Oslo\n".repeat(200_000);
  const [sum, pipedSum] = [clean, `${clean}end`].map((text) => createHash("sha256").update(text).digest("hex"));
  const check = {
    id: "sum",
    "staff-files": "data.csv",
    run: { args: ["data.csv"] },
    expect: { stdout: { contains: sum } },
  };
  const piped = {
    id: "piped",
    run: { args: ["-"], stdin: { from: "piped.csv" } },
    expect: { stdout: { contains: pipedSum } },
  };
  const rubric = (points) => ({ rubric: [{ id: "data", points, checks: [check, piped] }] });
  const made = course({ ana: 'sha256sum "$1"' }, rubric(1));
  const input = made.file("course/fixtures/double/inputs/data.csv", `\ufeff${clean.replaceAll("\n", "\r\n")}`);
  made.file("course/fixtures/double/inputs/piped.csv", `${clean}end`);
  await made.grade();
  made.spec(rubric(2));
  await made.grade();
  expect(made.scores()).toEqual({ ana: 2 });

  const sizesIn = (name) =>
    readdirSync(join(made.out, "record", name)).map((file) => statSync(join(made.out, "record", name, file)).size);
  expect(sizesIn("files").sort()).toEqual([clean.length, clean.length + 3]);
  expect(Math.max(...sizesIn("assignments"))).toBeLessThan(50_000);
  rmSync(input);
  expect((await replayCheck(made.out, "ana", "data/sum", "none")).verdict.status).toBe("passed");
  // As JSON, which is how a bundle and a worker get it.
  const { blobs } = JSON.parse(JSON.stringify(publicCopy(assignmentInForce(new Store(made.out)))));
  expect(Object.values(blobs).map((blob) => bytesOfBlob(blob).toString().startsWith(clean))).toEqual([true, true]);
});
