import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { codeOf, messageOf, UsageError } from "../model/errors.ts";
import { asText } from "../reports/text/visible.ts";
import type { TeamSettings } from "../store/marking-files.ts";
import { finderAmong, linksFor } from "./links.ts";
import { type ClassOptions, openClass } from "./open-class.ts";
import { pileOf, progressOf } from "./overview.ts";
import type { Progress } from "./protocol.ts";
import { routesFor } from "./routes.ts";

export interface ServeOptions extends ClassOptions {
  /** 0 for any that is free. */
  readonly port: number;
  /** The address at which other machines reach the app. */
  readonly teamUrl?: string;
  /** The interface to listen on, if not loopback. It needs `teamUrl`. */
  readonly listen?: string;
  readonly newLinks?: boolean;
}

export interface Serving {
  /** The instructor's first. */
  readonly links: readonly (Progress & { readonly url: string })[];
  readonly settings: TeamSettings;
  readonly port: number;
  /** Stops answering, and brings grades.csv up to date. */
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";
/** Each publication is a run in the history, so it waits until the markers pause. */
const PUBLISH_AFTER = 120_000;
const REFRESH_EVERY = 10_000;

export async function serve(folder: string, options: ServeOptions): Promise<Serving> {
  const { port, teamUrl, listen, newLinks = false, ...given } = options;
  const teamOrigin = teamUrl === undefined ? undefined : originIn(teamUrl);
  if (listen !== undefined && teamOrigin === undefined) {
    throw new UsageError("--listen lets other machines in, so it needs --team-url, the address that they will use.");
  }
  // The port comes first: a second server that cannot start must not share out the work anew, or replace the links.
  let answer = (_: Request): Response | Promise<Response> => new Response("Starting.\n", { status: 503 });
  const server = createAdaptorServer({ fetch: (request) => answer(request) }) as Server;
  server.requestTimeout = 30_000;
  server.maxConnections = 500;
  await listening(server, port, listen ?? LOOPBACK);
  const stop = (): void => {
    server.close();
    server.closeAllConnections();
  };
  try {
    const served = await openClass(folder, given);
    const bound = (server.address() as AddressInfo).port;
    const local = [LOOPBACK, "localhost"].map((host) => new URL(`http://${host}:${bound}`).origin);
    const origins = [...(teamOrigin === undefined ? [] : [teamOrigin]), ...local];
    const links = linksFor(served.store.paths, served.team, newLinks);
    const publishing = setTimeout(() => served.marking.publish().catch(warn), PUBLISH_AFTER);
    const refreshing = setInterval(() => served.refresh().catch(warn), REFRESH_EVERY);
    answer = routesFor(served, { origins, viewerOf: finderAmong(links) }, () => void publishing.refresh()).fetch;
    return {
      settings: served.team,
      port: bound,
      links: links.map(({ name, secret }) => ({
        ...progressOf(name, pileOf(served, name)),
        url: `${origins[0]}/${secret}/`,
      })),
      async close() {
        clearTimeout(publishing);
        clearInterval(refreshing);
        stop();
        await served.marking.publish();
      },
    };
  } catch (error) {
    stop();
    throw error;
  }
}

function originIn(typed: string): string {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new UsageError(`--team-url ${typed}: give an address with no path, such as https://marks.example.edu.`);
}

function listening(server: Server, port: number, host: string): Promise<void> {
  return new Promise((resolve, reject) => {
    server.once("error", (error) => {
      const cause = codeOf(error) === "EADDRINUSE" ? "it is in use" : messageOf(error);
      reject(new UsageError(`Cannot listen on port ${port} of ${host}: ${cause}. Give another --port, or 0 for any.`));
    });
    server.listen(port, host, resolve);
  });
}

function warn(error: unknown): void {
  process.stderr.write(asText([messageOf(error)]));
}
