import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { Redis } from "ioredis";
import { afterAll } from "vitest";
import { folder, GOLDSTAR } from "../support/cli.ts";

const started = [];
const clients = [];
afterAll(async () => {
  for (const client of clients) client.disconnect();
  await Promise.all(started.map((each) => each.end("SIGKILL")));
});

export async function until(holds, what = () => String(holds)) {
  for (const end = Date.now() + 120_000; !(await holds()); await sleep(50)) {
    if (Date.now() > end) throw new Error(`Gave up waiting for ${what()}`);
  }
}

/** A process in the background, ended after the test file at the latest. */
function start(program, args, options) {
  const child = execa(program, args, { reject: false, stdin: "ignore", all: true, ...options });
  const self = {
    pid: child.pid,
    output: "",
    done: child.then((result) => result),
    says: (text) =>
      until(
        () => self.output.match(text),
        () => `${text} in:\n${self.output}`,
      ),
    end(signal = "SIGINT") {
      child.kill(signal);
      return self.done;
    },
  };
  child.all.on("data", (chunk) => {
    self.output += chunk;
  });
  started.push(self);
  return self;
}

export function background(args, { program = GOLDSTAR, ...options } = {}) {
  return start(process.execPath, [program, ...args], { cwd: folder(), ...options });
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A Redis of this test's own, on loopback. */
export async function redisServer(settings = () => []) {
  const port = await freePort();
  const args = ["--bind", "127.0.0.1", "--port", `${port}`, "--dir", folder(), "--save", "", ...settings(port)];
  const url = `redis://127.0.0.1:${port}`;
  let server = null;
  let client = null;
  const self = {
    port,
    url,
    async start() {
      server = start("redis-server", args);
      await server.says("Ready to accept connections");
    },
    kill: () => server.end("SIGKILL"),
    get client() {
      if (client) return client;
      client = new Redis(url, { maxRetriesPerRequest: null }).on("error", () => {});
      clients.push(client);
      return client;
    },
    keys: (pattern = "*") => self.client.keys(pattern),
    /** Does at once what the passing of a lease would. */
    async lapse(pattern) {
      for (const key of await self.keys(pattern)) await self.client.del(key);
    },
    worker: (args = [], options = {}) => background(["worker", "--queue", url, "--no-sandbox", ...args], options),
    grade: (course, args = [], options = {}) => background(course.args("--queue", url, ...args), options),
  };
  await self.start();
  return self;
}

/** Options for a process whose machine has this version of a made-up tool. */
export function withWidget(version) {
  const bin = folder({ widget: `#!/bin/sh\necho widget ${version}\n` });
  chmodSync(join(bin, "widget"), 0o755);
  return { env: { PATH: `${bin}${delimiter}${process.env.PATH}` } };
}

/** A private authority, and a certificate from it for 127.0.0.1. */
export async function certificates() {
  const cwd = folder();
  const make = (name, ...more) => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", `${name}.key`];
    return execa("openssl", ["req", "-x509", ...key, "-subj", `/CN=${name}`, "-out", `${name}.crt`, ...more], { cwd });
  };
  await make("authority");
  await make("server", "-CA", "authority.crt", "-CAkey", "authority.key", "-addext", "subjectAltName=IP:127.0.0.1");
  return { authority: join(cwd, "authority.crt"), certificate: join(cwd, "server.crt"), key: join(cwd, "server.key") };
}
