// The marking app in the browser. The build bundles it, with all that it imports, as one script.

import { render, type VNode } from "preact";
import { useState } from "preact/hooks";
import type { Session } from "../protocol.ts";
import { request, setStatus, useStatus } from "./api.ts";
import { EvennessPage } from "./evenness-page.tsx";
import { Help } from "./help.tsx";
import { useKeys, useWindowEvent } from "./keys.ts";
import { MistakePage, MistakesPage } from "./mistakes-page.tsx";
import { OverviewPage } from "./overview-page.tsx";
import { Key } from "./parts.tsx";
import { canUndo, keepUnder, undoLast } from "./stored.ts";
import { WorkPage } from "./work-page.tsx";

function App({ session }: { session: Session }): VNode {
  const [hash, setHash] = useState(location.hash);
  const [showsHelp, setShowsHelp] = useState(false);
  useWindowEvent("hashchange", () => setHash(location.hash));
  useKeys((key, { repeat }) => {
    if (key === "?") setShowsHelp(true);
    else if (key === "u" && !repeat) void undoLast();
    else if (key === "o") location.hash = "#/";
    else return false;
    return true;
  });
  const [, page = "", id = ""] = hash.split("/");
  const link = (to: string, name: string): VNode => (
    <a href={`#/${to}`} aria-current={page === to ? "page" : undefined}>
      {name}
    </a>
  );
  return (
    <>
      <header class="top">
        <a class="brand" href="#/">
          <span class="star" aria-hidden="true">
            ★
          </span>
          {session.title}
        </a>
        <nav aria-label="Pages">
          {link("", session.isInstructor ? "Class" : "My pile")}
          {session.isInstructor && link("mistakes", "Shared mistakes")}
          {session.isInstructor && link("evenness", "Evenness")}
        </nav>
        <SaveStatus />
        <button type="button" class="plain" onClick={() => setShowsHelp(true)}>
          Keys <Key name="?" />
        </button>
        <span class="tag">{session.anonymous ? `${session.me} · anonymous marking` : session.me}</span>
        <Trouble />
      </header>
      {page === "work" ? (
        <WorkPage key={id} id={id} />
      ) : page === "mistakes" && id !== "" ? (
        <MistakePage key={id} query={id} />
      ) : page === "mistakes" ? (
        <MistakesPage />
      ) : page === "evenness" ? (
        <EvennessPage />
      ) : (
        <OverviewPage session={session} />
      )}
      {showsHelp && <Help onClose={() => setShowsHelp(false)} />}
    </>
  );
}

function SaveStatus(): VNode {
  const { saving, said } = useStatus();
  return (
    <>
      <span class="status quiet" role="status">
        {saving > 0 ? "Saving…" : said}
      </span>
      <button type="button" class="plain" disabled={!canUndo()} onClick={undoLast}>
        Undo <Key name="u" />
      </button>
    </>
  );
}

function Trouble(): VNode | null {
  const { error } = useStatus();
  return error === undefined ? null : (
    <p class="trouble banner" role="alert">
      {error}
      <button type="button" onClick={() => setStatus({ error: undefined })}>
        Dismiss
      </button>
    </p>
  );
}

try {
  const session = await request<Session>("session");
  keepUnder(session.scope);
  document.title = `${session.title}: marking`;
  render(<App session={session} />, document.body);
} catch (error) {
  document.body.textContent = (error as Error).message;
}
