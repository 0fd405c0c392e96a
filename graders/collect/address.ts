import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Enrolled, Roster } from "../gradebook/roster.ts";
import { UsageError } from "../model/errors.ts";
import { didYouMean } from "../spec/spelling.ts";

/** Where a repository is. */
export interface Address {
  /** With no password or token, so it may be stored and shown. */
  readonly url: string;
  readonly withPassword?: string;
  /** Both are absent for a folder on this machine. `path` is the host's name for it, such as `course/hw1-ada`. */
  readonly host?: string;
  readonly path?: string;
}

const COLUMNS = ["repository", "repo", "repository url", "repo url", "student repository url"];
const PLACEHOLDER = /\{([^{}]+)\}/g;
/** What a cell may put into a pattern. It can neither start an option nor change the host or the folder. */
const PART = /^(?![-.])(?!.*\.\.)[\p{L}\p{M}\p{N}_.+@~ -]+$/u;

/** Gives each student's address, or else why they have none. A `repository` cell wins over the pattern. */
export function addressReader(roster: Roster, pattern: string | undefined): (student: Enrolled) => Address | string {
  const { sheet } = roster;
  const own = sheet.column(...COLUMNS);
  if (pattern === undefined && own === undefined)
    throw new UsageError(`${sheet.file} has no "repository" column. Add one, or give a pattern with --url.`);
  const names = [...(pattern ?? "").matchAll(PLACEHOLDER)].map(([, name = ""]) => name);
  if (pattern !== undefined && names.length === 0)
    throw new UsageError(
      "--url names no column of the roster. Put one in braces, as in git@host:course/hw1-{github}.git.",
    );
  const cells = new Map(names.map((name) => [name, cellReader(roster, name)]));
  const typed = (student: Enrolled): string =>
    sheet.text(student.row, own) ||
    // A group's repository may be written beside just one of its members.
    (roster.students.flatMap(
      (mate) => (student.group && mate.group === student.group && sheet.text(mate.row, own)) || [],
    )[0] ??
      "");

  return (student) => {
    const cell = own === undefined ? "" : typed(student);
    if (cell !== "") return addressOf(cell, dirname(sheet.file));
    if (pattern === undefined) return 'The roster\'s "repository" cell is empty.';
    // People write their handle as the host shows it.
    const partFor = (name: string): string => (cells.get(name)?.(student) ?? "").replace(/^@/, "");
    const bad = names.find((name) => !PART.test(partFor(name)));
    if (bad === undefined) return addressOf(pattern.replace(PLACEHOLDER, (_, name: string) => partFor(name)));
    return `The roster's "${bad}" cell ${partFor(bad) === "" ? "is empty" : "cannot be part of a repository's name"}.`;
  };
}

function cellReader({ sheet }: Roster, name: string): (student: Enrolled) => string {
  const column = sheet.column(name);
  if (column !== undefined) return ({ row }) => sheet.id(row, column);
  if (name === "id" || name === "student") return ({ id }) => id;
  const columns = sheet.header.values.filter(Boolean);
  const advice = didYouMean(name, columns) || ` It has: ${columns.join(", ")}.`;
  throw new UsageError(`--url names {${name}}, but ${sheet.file} has no such column.${advice}`);
}

/** A relative path is looked for beside the roster, if it is not in the current folder. */
export function addressOf(text: string, beside = "."): Address | string {
  const refusal = "The repository's address is neither a folder nor an https, ssh or git address.";
  if (/^-|\p{Cc}|^[\w+.-]*::/u.test(text)) return refusal;
  if (/^file:\/\//i.test(text)) return { url: text };
  if (/^[\w+.-]+:\/\//.test(text)) {
    const url = URL.canParse(text) ? new URL(text) : undefined;
    if (url === undefined || !/^(https?|ssh|git):$/.test(url.protocol) || !/^[^-]/.test(url.hostname)) return refusal;
    const whole = url.href;
    url.password = "";
    // Over https, a user name alone is often a token.
    if (url.protocol !== "ssh:") url.username = "";
    return {
      url: url.href,
      withPassword: whole === url.href ? undefined : whole,
      ...onHost(url.hostname, url.pathname),
    };
  }
  const [, host, path] = /^(?:[^@/]+@)?([^/:\\]{2,}):(.+)$/.exec(text) ?? [];
  if (host !== undefined && path !== undefined)
    return host.startsWith("-") || path.startsWith("-") ? refusal : { url: text, ...onHost(host, path) };
  const local = text.replace(/^~(?=[/\\])/, () => homedir());
  return { url: !existsSync(local) && existsSync(join(beside, local)) ? resolve(beside, local) : resolve(local) };
}

/** The same for two ways of writing one repository. */
export function identityOf({ url, host, path }: Address): string {
  return host === undefined ? url.replace(/^file:\/\//i, "").replace(/[/\\]+$/, "") : `${host}/${path}`.toLowerCase();
}

function onHost(host: string, path: string): Pick<Address, "host" | "path"> {
  return { host: host.toLowerCase(), path: path.replace(/^\/+|(\.git)?\/*$/g, "") };
}
