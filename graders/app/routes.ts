import { readFileSync } from "node:fs";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getMimeType } from "hono/utils/mime";
import { hashData } from "../files/hash.ts";
import { assetPath } from "../files/installation.ts";
import { restoreDecisions } from "../marking/decide.ts";
import { GraderError, messageOf, UsageError } from "../model/errors.ts";
import { NOTEBOOK_STYLE } from "../reports/pages/notebook.tsx";
import { asText } from "../reports/text/visible.ts";
import { evennessOf, unlikeMarksOf } from "./evenness.ts";
import { type Access, type Guarded, guard } from "./guard.ts";
import { chooseSide } from "./held-work.tsx";
import { mistakeOf, mistakesOf, rule } from "./mistakes.tsx";
import { overviewFor, takeMoreWork } from "./overview.ts";
import type { OpenedWork, Session } from "./protocol.ts";
import { Refusal } from "./refusal.ts";
import { type Body, bodyIn, rulingIn, stockEditIn, text, workChangeIn } from "./requests.ts";
import type { ServedClass } from "./served-class.ts";
import { editStock } from "./stock-changes.ts";
import { suggestionsFor } from "./suggestions.ts";
import { changeWork } from "./work-changes.ts";
import { workContentOf } from "./work-content.tsx";
import { workStateOf } from "./work-state.ts";

const LARGEST_BODY = 64 * 1024;
const STYLES = [
  "reports/pages/theme.css",
  "reports/pages/page.css",
  NOTEBOOK_STYLE,
  "app/browser/app.css",
  "app/browser/work.css",
];

/** Every path begins with a secret. `onChange` is called after each request that may have changed a grade. */
export function routesFor(served: ServedClass, access: Access, onChange: () => void): Hono<Guarded> {
  const app = new Hono<Guarded>();
  app.use(guard(access));
  app.use(bodyLimit({ maxSize: LARGEST_BODY, onError: (c) => c.json({ error: "That request is too large." }, 413) }));
  app.post("*", (_, next) => next().finally(onChange));
  app.get("/:secret", (c) => c.redirect(`${c.req.path}/`));
  const asset = (path: string, files: readonly string[]): void => {
    const content = files.map((file) => readFileSync(assetPath(file), "utf8")).join("");
    const type = getMimeType(files[0] ?? "") ?? "text/plain";
    app.get(`/:secret/${path}`, (c) => c.body(content, 200, { "Content-Type": type }));
  };
  asset("", ["app/browser/index.html"]);
  asset("app.js", ["app/browser/app.js"]);
  asset("app.css", STYLES);
  app.route("/:secret/api/instructor", instructorRoutes(served));
  app.route("/:secret/api", markerRoutes(served));
  app.notFound((c) => c.json({ error: "There is nothing at this address." }, 404));
  app.onError((error, c) => {
    if (error instanceof Refusal) return c.json({ error: error.message }, error.status);
    if (error instanceof UsageError) return c.json({ error: error.message }, 400);
    process.stderr.write(error instanceof GraderError ? asText([error.message]) : `${error.stack}\n`);
    // A path in the message would name the student.
    const cause = served.team.anonymous ? "The terminal of goldstar serve says why." : messageOf(error);
    return c.json({ error: `That could not be done. ${cause}` }, 500);
  });
  return app;
}

function markerRoutes(served: ServedClass) {
  const api = new Hono<Guarded>();
  api.get("/session", (c) => {
    const [{ name: me, isInstructor }, { anonymous, salt }] = [c.var.viewer, served.team];
    const scope = hashData([salt, "drafts", me]).slice(0, 12);
    return c.json({ title: served.rules.assignment.title, me, isInstructor, anonymous, scope } satisfies Session);
  });
  api.get("/overview", async (c) => {
    await served.refresh();
    return c.json(overviewFor(served, c.var.viewer));
  });
  api.post("/take-more", async (c) => {
    await takeMoreWork(served, c.var.viewer);
    return c.json(overviewFor(served, c.var.viewer));
  });
  api.get("/work/:id", async (c) => {
    const [{ viewer }, id] = [c.var, c.req.param("id")];
    await served.index.update([served.workFor(viewer, id).student]);
    const work = served.workFor(viewer, id);
    const marked = served.marking.student(work.student);
    const content = await workContentOf(served, viewer, work, marked);
    return c.json({ state: workStateOf(served, viewer, work, marked), content } satisfies OpenedWork);
  });
  api.post("/work/:id", async (c) => {
    const body = await bodyOf(c);
    return c.json(
      await changeWork(served, c.var.viewer, c.req.param("id"), text(body, "submission"), workChangeIn(body)),
    );
  });
  api.post("/work/:id/suggestions", async (c) => {
    const work = served.workFor(c.var.viewer, c.req.param("id"));
    return c.json(suggestionsFor(served, work, text(await bodyOf(c), "code")));
  });
  api.post("/stock", async (c) => c.json(await editStock(served, c.var.viewer, stockEditIn(await bodyOf(c)))));
  return api;
}

function instructorRoutes(served: ServedClass) {
  const api = new Hono<Guarded>();
  api.use(async (c, next) => {
    if (!c.var.viewer.isInstructor) throw new Refusal(403, "Only the instructor's link can do that.");
    await served.refresh();
    return next();
  });
  api.get("/mistakes", async (c) => c.json(await mistakesOf(served)));
  api.get("/mistake", async (c) =>
    c.json(await mistakeOf(served, text(c.req.query(), "check"), text(c.req.query(), "group"))),
  );
  api.post("/decide", async (c) => c.json(await rule(served, rulingIn(await bodyOf(c)))));
  api.post("/undecide", async (c) => {
    const body = await bodyOf(c);
    await restoreDecisions(served.store.folder, text(body, "from"), text(body, "to"));
    return c.json({});
  });
  api.get("/evenness", (c) => c.json(evennessOf(served)));
  api.get("/unlike-marks", async (c) => c.json(await unlikeMarksOf(served)));
  api.post("/version/:id", async (c) => {
    const [{ viewer }, body] = [c.var, await bodyOf(c)];
    await chooseSide(
      served,
      viewer,
      served.workFor(viewer, c.req.param("id")),
      text(body, "submission"),
      text(body, "side"),
    );
    return c.json({});
  });
  api.post("/publish", async (c) => {
    await served.marking.publish();
    return c.json(overviewFor(served, c.var.viewer));
  });
  return api;
}

/** Another site's form cannot send this type without asking first. */
async function bodyOf({ req }: Context): Promise<Body> {
  const isJson = req.header("content-type")?.startsWith("application/json");
  return bodyIn(isJson ? await req.json().catch(() => undefined) : undefined);
}
