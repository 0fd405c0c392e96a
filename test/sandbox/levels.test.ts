import { chmodSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { namespaceObstacle } from "../../graders/sandbox/levels.ts";
import { drive, IN_CONTAINER, IS_ROOT, MACOS, NONE, ORDINARY, openFolder } from "./harness.ts";

const chosen = (setting, options) => drive({ ...setting, level: undefined }, ({ sandbox }) => sandbox.level, options);

function withBubblewrap(script) {
  const bin = openFolder({ bwrap: `#!/bin/sh\n${script}\n` });
  chmodSync(join(bin, "bwrap"), 0o755);
  return { env: { PATH: `${bin}:${process.env.PATH}` } };
}
const REFUSING = "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1";

test("the strongest level that really works is chosen", async () => {
  expect(await chosen(NONE)).toBe("namespaces");
  expect(await chosen(ORDINARY, withBubblewrap(REFUSING))).toBe("none");
  expect(await chosen(MACOS)).toBe("none");
  const contained = IS_ROOT ? chosen({ as: IN_CONTAINER }) : chosen(NONE, withBubblewrap(REFUSING));
  expect(await contained).toBe(IS_ROOT ? "user" : "none");
});

test("a level that was asked for and cannot be had is an error with the cause and the fix", async () => {
  await expect(drive(ORDINARY, () => {}, withBubblewrap(REFUSING))).rejects.toThrow(
    /uid map: Permission denied.*\nFix: /,
  );
  await expect(drive({ ...ORDINARY, level: "user" }, () => {})).rejects.toThrow("it needs root");
  await expect(drive({ ...MACOS, level: "namespaces" }, () => {})).rejects.toThrow("it needs Linux");
});

test("a bubblewrap too old to size a file system still serves", async () => {
  const real = execaSync("sh", ["-c", "command -v bwrap"]).stdout;
  const old = `case " $* " in *" --size "*) echo 'bwrap: Unknown option --size' >&2; exit 1;; esac; exec ${real} "$@"`;
  expect(await chosen(ORDINARY, withBubblewrap(old))).toBe("namespaces");
});

test("a system folder as a secret is an error, never a weaker level", async () => {
  await expect(chosen(ORDINARY, { secret: ["/usr"] })).rejects.toThrow("/usr cannot be hidden");
});

test("Ubuntu's restriction on user namespaces is named, with the command that lifts it", () => {
  const read = (path) => (path === "/proc/sys/kernel/apparmor_restrict_unprivileged_userns" ? "1\n" : undefined);
  expect(namespaceObstacle("denied", false, read)).toEqual({
    problem: expect.stringContaining("Ubuntu"),
    fix: "sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0",
  });
  expect(namespaceObstacle("denied", true, read).problem).toContain("container");
});
