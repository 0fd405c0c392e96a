import type { MiddlewareHandler } from "hono";
import type { Viewer } from "./served-class.ts";

export interface Guarded {
  readonly Variables: { viewer: Viewer };
}

export interface Access {
  /** The addresses at which the app is meant to be reached, such as `http://127.0.0.1:7827`. */
  readonly origins: readonly string[];
  viewerOf(secret: string): Viewer | undefined;
}

const POLICY = [
  ...["default-src 'none'", "script-src 'self'", "style-src 'self'", "connect-src 'self'", "img-src data:"],
  ...["base-uri 'none'", "form-action 'none'", "frame-ancestors 'none'"],
];

const HEADERS = {
  "Content-Security-Policy": POLICY.join("; "),
  // The secret is in the address, so no other site may be told the address.
  "Referrer-Policy": "same-origin",
  "Cache-Control": "no-store",
  "X-Content-Type-Options": "nosniff",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cross-Origin-Opener-Policy": "same-origin",
};

/** Lets a request through only if it is addressed to this server, comes from no other site, and holds a secret. */
export function guard({ origins, viewerOf }: Access): MiddlewareHandler<Guarded> {
  return async (context, next) => {
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    const [host, origin] = [context.req.header("host")?.toLowerCase(), context.req.header("origin")];
    if (!origins.some((each) => new URL(each).host === host) || (origin !== undefined && !origins.includes(origin))) {
      return context.text("This server does not answer for that address.\n", 403);
    }
    const viewer = viewerOf(context.req.path.split("/")[1] ?? "");
    if (viewer === undefined) return context.text("Open the link that goldstar serve printed for you.\n", 403);
    context.set("viewer", viewer);
    return next();
  };
}
