import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadHelpers } from "../../../graders/languages/java/helpers.ts";
import { findJavaTools } from "../../../graders/languages/java/jdk.ts";
import type { Tool } from "../../../graders/languages/language.ts";

test("a cache folder that other users can write to is never used", async () => {
  const [java, javac] = (await findJavaTools({ names: ["java", "javac"], packages: [] })) as [Tool, Tool];
  const parent = mkdtempSync(join(tmpdir(), "goldstar-test-"));
  try {
    const open = join(parent, `goldstar-java-${process.getuid?.()}`);
    mkdirSync(open);
    chmodSync(open, 0o777);
    const { jar, temporary } = await loadHelpers(java, javac, parent);
    expect(readdirSync(open)).toEqual([]);
    expect([existsSync(jar), jar.startsWith(temporary as string)]).toEqual([true, true]);
  } finally {
    rmSync(parent, { recursive: true });
  }
});

test("JUnit's version is known, even where only a link to its jar names it", async () => {
  const [junit] = (await findJavaTools({ names: ["junit5"], packages: [] })) as [Tool];
  expect(junit.version).toMatch(/^\d+\.\d+\.\d+$/);
});
