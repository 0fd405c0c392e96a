import { isIP } from "node:net";
import type { RedisOptions } from "ioredis";
import { messageOf, UsageError } from "../model/errors.ts";

/** Where a queue's Redis is. The password is behind functions, so that printing or storing this cannot show it. */
export interface Address {
  /** With no user name and no password. */
  readonly shown: string;
  options(): RedisOptions;
  /** An error's message, less the password, which a server may repeat. */
  describe(error: unknown): string;
}

export const PASSWORD_VARIABLE = "GOLDSTAR_QUEUE_PASSWORD";

// It never quotes the address: in one that cannot be read, any part may be the password.
const UNREADABLE =
  "--queue needs an address like redis://host:6379, or rediss://user@host:6380/2 with TLS, a user and a database. " +
  `Give a password in ${PASSWORD_VARIABLE}, or percent-encode it in the address.`;

/** A password in the address wins over `fallback`. */
export function parseAddress(text: string, fallback?: string): Address {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol) || !/^(\/\d*)?$/.test(url.pathname) || url.search || url.hash)
    throw new UsageError(UNREADABLE);
  const host = url.hostname.replace(/^\[(.*)\]$/, "$1");
  const port = Number(url.port || 6379);
  const db = Number(url.pathname.slice(1));
  const username = decoded(url.username) || undefined;
  const password = decoded(url.password) || fallback || undefined;
  const tls = url.protocol === "rediss:" ? { servername: isIP(host) ? undefined : host } : undefined;
  return {
    shown: `${url.protocol}//${url.hostname}:${port}${db ? `/${db}` : ""}`,
    options: () => ({ host, port, db, username, password, tls }),
    describe(error) {
      // A name with several addresses fails once for each, and has no message of its own.
      const message = messageOf(error instanceof AggregateError ? error.errors[0] : error);
      const plain = message.replace(/, with args beginning with.*/s, "").trim();
      return password === undefined ? plain : plain.replaceAll(password, "***");
    },
  };
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new UsageError(UNREADABLE);
  }
}
