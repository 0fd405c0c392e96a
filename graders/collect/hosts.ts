import type { Push } from "./history.ts";

/** How one kind of host tells when each push came. */
export interface GitHost {
  readonly name: string;
  /** Its public service: the host name of its repositories, and its API. */
  readonly domain: string;
  readonly api: string;
  /** The variables that may hold a token, best first. */
  readonly tokens: readonly string[];
  readonly headers: Readonly<Record<string, string>>;
  /** The first page, below the API's address. Both hosts list the newest first, and link to the next page. */
  request(path: string, ref: string): string;
  pushIn(item: Readonly<Record<string, unknown>>): Push | undefined;
}

export const HOSTS = {
  github: {
    name: "GitHub",
    domain: "github.com",
    api: "https://api.github.com",
    tokens: ["GH_TOKEN", "GITHUB_TOKEN"],
    headers: { accept: "application/vnd.github+json", "x-github-api-version": "2022-11-28" },
    request: (path, ref) =>
      `repos/${path.split("/").slice(-2).map(encodeURIComponent).join("/")}/activity?per_page=100&ref=${encodeURIComponent(ref)}`,
    pushIn: ({ ref, timestamp, before, after }) => pushOf(ref, timestamp, before, after),
  },
  gitlab: {
    name: "GitLab",
    domain: "gitlab.com",
    api: "https://gitlab.com/api/v4",
    tokens: ["GITLAB_TOKEN"],
    headers: {},
    request: (path) => `projects/${encodeURIComponent(path)}/events?action=pushed&per_page=100`,
    // A push of many branches at once is one event that names none of them.
    pushIn({ created_at, push_data }) {
      const { ref, ref_type, commit_from, commit_to } = (push_data ?? {}) as Readonly<Record<string, unknown>>;
      const full = typeof ref === "string" ? `refs/${ref_type === "tag" ? "tags" : "heads"}/${ref}` : undefined;
      return pushOf(full, created_at, commit_from, commit_to);
    },
  },
} as const satisfies Record<string, GitHost>;

export type HostKind = keyof typeof HOSTS;

function pushOf(ref: unknown, when: unknown, before: unknown, after: unknown): Push | undefined {
  const time = typeof when === "string" ? Date.parse(when) : Number.NaN;
  const commit = (id: unknown): string | undefined =>
    typeof id === "string" && /^(?!0+$)[0-9a-f]{40,64}$/.test(id) ? id : undefined;
  return typeof ref === "string" && !Number.isNaN(time)
    ? { ref, time, before: commit(before), after: commit(after) }
    : undefined;
}
