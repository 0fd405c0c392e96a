import { onTestFinished } from "vitest";
import { serve } from "../../graders/app/serve.ts";
import { copyOf, RIGHT, SMALL } from "../support/course.ts";

export const STYLE = {
  id: "style",
  title: "Style",
  points: 4,
  manual: true,
  levels: [
    { id: "good", points: 4 },
    { id: "fair", points: 2 },
  ],
  comments: [{ id: "quote", text: "Quote this.", deduct: 0.5 }],
};
export const DOCS = { id: "docs", title: "Docs", points: 2, manual: true };
export const RUBRIC = [SMALL, STYLE, DOCS];
export const PROGRAM = `# Doubles a number.\n${RIGHT}\nexit 0`;

/** Serves a copy of a graded folder, until the test ends. `as(name)` makes requests by that person's link. */
export async function serving(graded, options = {}, out = copyOf(graded)) {
  const server = await serve(out, { port: 0, ...options });
  let closed: Promise<void> | undefined;
  const close = () => (closed ??= server.close());
  onTestFinished(close);
  const as = (name = "instructor") => client(server.links.find(({ marker }) => marker === name).url);
  return { out, close, as, port: server.port };
}

export function client(url) {
  const call = async (path, body) => {
    const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(`${url}api/${path}`, body && post);
    const data = await response.json();
    if (!response.ok) throw new Error(`${response.status} ${data.error}`);
    return data;
  };
  const works = async () => (await call("overview")).works;
  /** By the work's id, or a part of its label. */
  const open = async (which) => {
    const id = /^[0-9a-f]{10}$/.test(which) ? which : (await works()).find(({ label }) => label.includes(which)).id;
    const opened = await call(`work/${id}`);
    const change = (body) => call(`work/${id}`, { submission: opened.state.submission, ...body });
    const comment = (id, more) => change({ kind: "comment", id, file: opened.content.files[0].id, line: 3, ...more });
    return { ...opened, id, change, comment, mark: (item, mark) => change({ kind: "mark", item, mark }) };
  };
  return { url, call, works, open };
}
