// `goldstar serve`, as a person at a terminal meets it.

import { spawn } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { counted } from "../model/wording.ts";
import { asText } from "../reports/text/visible.ts";
import { pathsOf } from "../store/paths.ts";
import { type ServeOptions, type Serving, serve } from "./serve.ts";

const OPENERS: Readonly<Record<string, string>> = { darwin: "open", win32: "explorer" };

/** Resolves once a signal has stopped the server. */
export async function serveUntilStopped(folder: string, options: ServeOptions, opensBrowser: boolean): Promise<void> {
  const serving = await serve(folder, options);
  const stopped = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
  });
  process.stdout.write(asText(announcement(serving)));
  if (options.teamUrl !== undefined) process.stdout.write(`It listens on port ${serving.port}.\n`);
  if (options.teamUrl?.startsWith("http:")) {
    process.stderr.write("Warning: over http, the links and the students' work cross the network unencrypted.\n");
  }
  const opener = join(pathsOf(folder).record, "open.html");
  if (opensBrowser) openInBrowser(serving.links[0]?.url ?? "", opener);
  await stopped;
  rmSync(opener, { force: true });
  await serving.close();
  process.stdout.write(asText([`Stopped. Every mark is saved. Grades: ${join(folder, "grades.csv")}`]));
}

function announcement({ links, settings: { share, anonymous, double } }: Serving): string[] {
  const width = Math.max(...links.map(({ marker }) => marker.length));
  const how = [
    links.length > 1 && `shared out by ${share}`,
    anonymous && "anonymous",
    double > 0 && `${double}% marked twice`,
  ];
  return [
    ...links.map(({ marker, url, done, total }) => {
      const left = total > 0 ? `  (${counted(total - done, "student")} to mark)` : "";
      return `${marker.padEnd(width)}  ${url}${left}`;
    }),
    "",
    ...(how.some(Boolean) ? [`Marking is ${how.filter(Boolean).join(", ")}.`] : []),
    `${links.length > 1 ? "Send each marker their own link: it" : "The link"} works as a password. Press Ctrl+C to stop.`,
  ];
}

/** Any account can read a command line, so the browser is given a private file that leads to the link. */
function openInBrowser(url: string, file: string): void {
  rmSync(file, { force: true });
  writeFileSync(file, `<!doctype html><meta http-equiv="refresh" content="0;url=${url}">\n`, { mode: 0o600 });
  spawn(OPENERS[process.platform] ?? "xdg-open", [pathToFileURL(file).href], { stdio: "ignore", detached: true })
    // The link has been printed, so a machine with no browser is no trouble.
    .on("error", () => {})
    .unref();
}
