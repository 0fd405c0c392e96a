import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { ComponentChildren, VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { assetPath } from "../../files/installation.ts";
import { withLineFeeds } from "../../files/text.ts";
import { visible } from "../text/visible.ts";

export interface PageOptions {
  readonly title: string;
  /** Asset paths. They follow the style that all pages share. */
  readonly styles?: readonly string[];
  readonly scripts?: readonly string[];
  readonly wide?: boolean;
}

interface Inline {
  readonly text: string;
  /** As a Content-Security-Policy names it. */
  readonly source: string;
}

const inlined = new Map<string, Inline>();

/** One file that needs nothing else. Its policy lets only its own style and script act, and nothing be fetched. */
export function renderPage({ title, styles = [], scripts, wide }: PageOptions, body: ComponentChildren): string {
  const style = inline(["reports/pages/theme.css", "reports/pages/page.css", ...styles]);
  const code = scripts && inline(scripts);
  const policy = [
    "default-src 'none'",
    `style-src ${style.source}`,
    ...(code ? [`script-src ${code.source}`] : []),
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policy.join("; ")} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="robots" content="noindex" />
        <title>{visible(title)}</title>
        <style dangerouslySetInnerHTML={{ __html: style.text }} />
      </head>
      <body class={wide ? "wide" : undefined}>
        {body}
        {code && <script type="module" dangerouslySetInnerHTML={{ __html: code.text }} />}
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}

export function Masthead(props: { kicker: ComponentChildren; title: string; children?: ComponentChildren }): VNode {
  return (
    <header class="masthead">
      <p class="kicker">
        <span class="star" aria-hidden="true">
          ★
        </span>
        {props.kicker}
      </p>
      <h1>{visible(props.title)}</h1>
      {props.children}
    </header>
  );
}

/** A share from 0 to 1. It is SVG because the policy allows no `style` attribute. */
export function Bar({ share, tone }: { share: number; tone: string }): VNode {
  return (
    <svg class={`bar ${tone}`} aria-hidden="true">
      <rect width={`${Math.round(Math.min(1, Math.max(0, share)) * 100)}%`} height="100%" />
    </svg>
  );
}

function inline(paths: readonly string[]): Inline {
  const key = paths.join();
  let found = inlined.get(key);
  if (found === undefined) {
    // A browser hashes the text after it has made every line end a line feed.
    const text = withLineFeeds(paths.map((path) => readFileSync(assetPath(path), "utf8")).join("")).replace(
      /^ +/gm,
      "",
    );
    found = { text, source: `'sha256-${createHash("sha256").update(text).digest("base64")}'` };
    inlined.set(key, found);
  }
  return found;
}
