import { posix } from "node:path";
import type { Sources } from "./sources.ts";

/** Precompiling costs as much as two or three uses save, and one student's compiles seldom come to this many. */
const WORTH_IT_AT = 5;
const MOST_BYTES = 256 * 2 ** 20;

/** What cannot change the meaning of a standard header: space, comments, and a guard with an ordinary name. */
const HARMLESS =
  /^(?:[\s\uFEFF]+|\/\/[^\\\n]*\n|\/\*[\s\S]*?\*\/|#pragma once\b|#line \d+ ".*"|#ifndef ([A-Za-z]\w*_(?:H|HPP|INCLUDED|h|hpp)_*)\s+#define \1(?=[ \t\r]*\n))/;
const INCLUDE = /^#[ \t]*include[ \t]*(?:<([\w./+-]+)>|"([\w./+-]+)")/;

/**
 * The system's headers that a source reads before any code of its own, in order. Reading them a moment earlier, from a
 * precompiled header, gives the very same program.
 */
export function leadingHeaders(code: string, path: string, sources: Sources, seen: readonly string[] = []): string[] {
  const headers: string[] = [];
  for (let rest = code; ; ) {
    const include = INCLUDE.exec(rest);
    const passed = include ?? HARMLESS.exec(rest);
    if (passed === null) return headers;
    rest = rest.slice(passed[0].length);
    const name = include?.[1] ?? include?.[2];
    // Goldstar's own header includes nothing, and declares only names of its own.
    if (name === undefined || name === `../support/${sources.dialect.header}`) continue;
    const places = [posix.join(posix.dirname(path), name), posix.normalize(name)];
    const own = places.find((place) => sources.task.files.has(place));
    if (own === undefined && !/^\/|\.\./.test(name)) headers.push(name);
    else if (own === undefined || include?.[2] === undefined || seen.includes(own)) return headers;
    else return [...headers, ...leadingHeaders(sources.text(own), own, sources, [...seen, own])];
  }
}

/** The precompiled headers of one class. None holds anything of a student's. */
export class PrecompiledHeaders {
  private readonly uses = new Map<string, number>();
  private readonly kept = new Map<string, Uint8Array>();
  private bytes = 0;

  /** Undefined for one that is too rare, is still being made, or could not be made. */
  async find(key: string, make: () => Promise<Uint8Array | undefined>): Promise<Uint8Array | undefined> {
    const uses = (this.uses.get(key) ?? 0) + 1;
    this.uses.set(key, uses);
    const made = uses === WORTH_IT_AT && this.bytes < MOST_BYTES ? await make() : undefined;
    if (made !== undefined) {
      this.kept.set(key, made);
      this.bytes += made.length;
    }
    return this.kept.get(key);
  }
}
