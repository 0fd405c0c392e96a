import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "../model/errors.ts";
import type { Address } from "./address.ts";
import type { Push } from "./history.ts";
import { type GitHost, HOSTS, type HostKind } from "./hosts.ts";

export interface HostOptions {
  /** Both are for a host of the course's own. */
  readonly host?: HostKind;
  readonly api?: string;
}

/** The host's record could not be read. Weaker evidence is used, and staff are told. */
export class HostError extends Error {}

const TRIES = 4;
const MOST_PAGES = 50;
const LONGEST_WAIT = 120_000;
const LONGEST_REQUEST = 30_000;

/** Reads when pushes came from the hosts' APIs. A token goes only to its own host's API, or to the one that staff name. */
export class PushRecords {
  /** For staff, about the whole class. */
  readonly notes = new Set<string>();
  readonly #options: HostOptions;
  /** By API: why it is asked no more in this run. */
  readonly #givenUp = new Map<string, string>();

  constructor(options: HostOptions) {
    const { host, api } = options;
    if ((host === undefined) !== (api === undefined))
      throw new UsageError("Give --host and --api together, as in --host gitlab --api https://git.example.edu/api/v4.");
    const url = api !== undefined && URL.canParse(api) ? new URL(api) : undefined;
    const isPrivate = url?.protocol === "https:" || /^(localhost|127\.[\d.]+|\[::1\])$/.test(url?.hostname ?? "");
    if (api !== undefined && (!isPrivate || url?.username || url?.password))
      throw new UsageError("--api must be an https address with no password in it. A token goes in the environment.");
    this.#options = options;
  }

  /** Oldest first. It is empty for a host that has no such record. */
  async read(remote: Address, ref: string): Promise<Push[]> {
    const { host: kind, api: own } = this.#options;
    const host: GitHost | undefined = kind
      ? HOSTS[kind]
      : Object.values(HOSTS).find(({ domain }) => domain === remote.host);
    if (host === undefined) return [];
    const token = host.tokens.map((name) => process.env[name]?.trim()).find(Boolean);
    if (token === undefined && own === undefined) {
      this.notes.add(`To have ${host.name} say when each push came, put a token in ${host.tokens.at(-1)}.`);
      return [];
    }
    const api = `${(own ?? host.api).replace(/\/+$/, "")}/`;
    const headers = { ...host.headers, "user-agent": "goldstar", ...(token && { authorization: `Bearer ${token}` }) };
    const path =
      remote.path ??
      remote.url
        .replace(/(\.git)?[/\\]*$/, "")
        .split(/[/\\]/)
        .slice(-2)
        .join("/");
    const pushes: Push[] = [];
    let page: URL | undefined = new URL(host.request(path, ref), api);
    for (let count = 0; page !== undefined && count < MOST_PAGES; count++) {
      const response = await this.#get(api, page, headers);
      const items: unknown = await response.json().catch(() => undefined);
      if (!Array.isArray(items)) throw new HostError("its answer is not a list");
      pushes.push(...items.flatMap((item) => host.pushIn(item ?? {}) ?? []).filter((push) => push.ref === ref));
      const next = /<([^>]+)>\s*;\s*rel="next"/.exec(response.headers.get("link") ?? "")?.[1];
      page = next === undefined ? undefined : new URL(next, page);
      if (page !== undefined && page.origin !== new URL(api).origin) throw new HostError("it links to another host");
    }
    return pushes.reverse();
  }

  async #get(api: string, url: URL, headers: Readonly<Record<string, string>>): Promise<Response> {
    const giveUp = (why: string): HostError => new HostError(this.#givenUp.set(api, why).get(api));
    for (let attempt = 1; ; attempt++) {
      if (this.#givenUp.has(api)) throw new HostError(this.#givenUp.get(api));
      // An error's own message could quote a header, and so the token.
      const response = await fetch(url, { headers, signal: AbortSignal.timeout(LONGEST_REQUEST) }).catch(
        () => undefined,
      );
      if (response?.ok) return response;
      await response?.body?.cancel();
      if (response?.status === 401) throw giveUp("it refused the token");
      const limited = response && waitAskedBy(response);
      if (limited !== undefined && (limited > LONGEST_WAIT || attempt === TRIES))
        throw giveUp("its rate limit was reached, so collect again later");
      if (response === undefined && attempt === TRIES) throw giveUp("it did not answer");
      if (response !== undefined && limited === undefined && (response.status < 500 || attempt === TRIES))
        throw new HostError(`it answered with status ${response.status}`);
      await sleep(limited ?? 100 * 3 ** (attempt - 1));
    }
  }
}

/** Milliseconds, if the answer is a rate limit. */
function waitAskedBy({ status, headers }: Response): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const number = (name: string): number => Number(headers.get(name) ?? headers.get(`x-${name}`) ?? Number.NaN);
  if (number("retry-after") >= 0) return number("retry-after") * 1000;
  if (number("ratelimit-remaining") === 0 && number("ratelimit-reset") > 0)
    return Math.max(0, number("ratelimit-reset") * 1000 - Date.now()) + 1000;
  return status === 429 ? 60_000 : undefined;
}
