import { existsSync } from "node:fs";
import { inspect } from "node:util";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { parseAddress } from "../../graders/queue/address.ts";
import { connect } from "../../graders/queue/connection.ts";
import { course, RIGHT, snapshot } from "../support/course.ts";
import { background, certificates, freePort, redisServer } from "./support.ts";

const PASSWORD = "sesame/@#42";
const ENCODED = encodeURIComponent(PASSWORD);
const RIGHTS = ["~goldstar:*", "+@all", "-@dangerous", "+info"];

describe("a queue's address", () => {
  test("gives its parts, and shows no credentials", () => {
    const address = parseAddress(`rediss://staff:${ENCODED}@[::1]:7000/2`, "unused");
    expect(address.options()).toMatchObject({ host: "::1", port: 7000, db: 2, username: "staff", password: PASSWORD });
    expect(address.shown).toBe("rediss://[::1]:7000/2");
    expect(inspect(address) + JSON.stringify(address)).not.toContain("sesame");
    expect(address.describe(new Error(`no ${PASSWORD} here`))).toBe("no *** here");
  });

  test.each([
    "",
    "host:1",
    "http://:sesame@host",
    "redis://a:1#sesame@host",
    "redis://a:1/sesame@b",
    "redis://:%sesame@b",
  ])("%j is refused without being quoted", (text) => {
    expect(() => parseAddress(text)).toThrow(/^--queue needs an address(?!.*sesame)/);
  });
});

describe.concurrent("access to a queue", () => {
  test("works with TLS, a private authority and a restricted user, and the password never shows", async () => {
    const { authority, certificate, key } = await certificates();
    const redis = await redisServer((port) => [
      ...["--port", "0", "--tls-port", `${port}`, "--tls-auth-clients", "no"],
      ...["--tls-cert-file", certificate, "--tls-key-file", key],
      ...["--user", "default", "off", "--user", "staff", "on", `>${PASSWORD}`, ...RIGHTS],
    ]);
    const place = `127.0.0.1:${redis.port}/3`;
    const env = { NODE_EXTRA_CA_CERTS: authority, DEBUG: "*" };
    const it = course({ ada: `env; ${RIGHT}`, bo: RIGHT });
    const worker = background(["worker", "--no-sandbox", "--queue", `rediss://staff:${ENCODED}@${place}`], { env });
    const args = it.args("--queue", `rediss://staff@${place}`);
    const graded = await background(args, { env: { ...env, GOLDSTAR_QUEUE_PASSWORD: PASSWORD } }).done;
    expect(graded.exitCode, graded.all).toBe(0);
    expect(it.scores()).toEqual({ ada: 0, bo: 10 });
    const { stdout: title } = await execa("ps", ["-ww", "-o", "args=", "-p", `${worker.pid}`]);
    expect(title).toContain(`rediss://***@${place}`);
    const said = graded.all + (await worker.end()).all;
    expect(said).not.toContain("Trouble");
    expect(JSON.stringify([title, said, snapshot(it.out)])).not.toContain("sesame");

    const untrusting = await background(args, { env: { NODE_EXTRA_CA_CERTS: undefined } }).done;
    expect(untrusting.exitCode).toBe(3);
    expect(untrusting.stderr).toContain("NODE_EXTRA_CA_CERTS");
    await expect(connect(parseAddress(`redis://${place}`), () => {})).rejects.toThrow("rediss://");
  });

  test("fails at once, with the fix, for a wrong password, missing rights or no server", async () => {
    const redis = await redisServer(() => ["--requirepass", PASSWORD, "--user", "guest", "on", ">guest-word", "+@all"]);
    const place = `127.0.0.1:${redis.port}`;
    const attempt = (text) => connect(parseAddress(text), () => {});
    await expect(attempt(`redis://${place}`)).rejects.toThrow("GOLDSTAR_QUEUE_PASSWORD");
    await expect(attempt(`redis://guest:guest-word@${place}`)).rejects.toThrow(RIGHTS.join(" "));
    await expect(attempt(`redis://:${ENCODED}@${place}/99`)).rejects.toThrow("database number");
    await expect(attempt(`redis://127.0.0.1:${await freePort()}`)).rejects.toThrow(/ECONNREFUSED.*Check that Redis/s);
    (await attempt(`redis://:${ENCODED}@${place}`)).redis.disconnect();

    const it = course({ ada: RIGHT });
    const wrong = await background(it.args("--queue", `redis://:sesame@${place}`)).done;
    expect(wrong.exitCode).toBe(3);
    expect(wrong.stderr).toContain(`Cannot use the queue at redis://${place}: WRONGPASS`);
    expect(existsSync(it.out)).toBe(false);
    const mistyped = await background(it.args(`--qeue=redis://:sesame@${place}`)).done;
    expect(mistyped.stderr).toContain("unknown option");
    expect(wrong.all + mistyped.all).not.toContain("sesame");
  });
});

test("a worker with no sandbox does not start unless that is asked for", async () => {
  const args = ["worker", "--queue", `redis://127.0.0.1:${await freePort()}`];
  const { exitCode, stderr } = await background(args, { env: { GOLDSTAR_NO_PROC: "1" } }).done;
  expect([exitCode, stderr]).toEqual([3, expect.stringContaining("add --no-sandbox")]);
});
