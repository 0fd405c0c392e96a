import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

const TESTS = "test/**/*.test.ts";
/** Mocks, the environment and the current folder would outlive the test file that changed them. */
const CHANGES_PROCESS = /\bvi\.|process\.(env\.\w+ =|chdir)/;

const alone = readdirSync("test", { recursive: true, encoding: "utf8" })
  .map((path) => `test/${path.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith(".test.ts") && CHANGES_PROCESS.test(readFileSync(path, "utf8")));

// Tests wait on compilers and sandboxes, not on clocks: these only end a test that hangs.
const patience = { testTimeout: 900_000, hookTimeout: 900_000 };

export default defineConfig({
  test: {
    globalSetup: "test/support/build-first.ts",
    maxWorkers: 2,
    projects: [
      { test: { ...patience, name: "own process", include: alone } },
      {
        test: {
          ...patience,
          name: "shared process",
          include: [TESTS],
          exclude: alone,
          isolate: false,
          setupFiles: "test/support/fresh-modules.ts",
        },
      },
    ],
  },
});
