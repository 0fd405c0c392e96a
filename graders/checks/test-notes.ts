import { isList } from "../compare/value.ts";
import type { Json } from "../model/data.ts";
import type { Shown, TestNotes } from "../model/observation.ts";

type Reader = (text: string, notes: TestNotes) => TestNotes;

const READERS: Readonly<Record<string, Reader>> = {
  weight: (text) => (isNumber(text) ? { weight: Number(text) } : {}),
  score: (text) => ({ score: isNumber(text) ? Number(text) : 0 }),
  number: (number) => ({ number }),
  title: (title) => ({ title }),
  tag: (tag, { tags = [] }) => ({ tags: [...tags, tag] }),
  visibility: (text) => (text === "visible" ? {} : { hidden: true }),
  message: (message) => ({ message }),
  supplied: () => ({ supplied: true }),
};

/** A runner shows a note on a test as `[key, text]`, under the test's label. This moves each onto the test's outcome. */
export function withNotes(values: readonly Shown[]): Shown[] {
  const notes = new Map<Shown["label"], TestNotes>();
  for (const { label, value } of values) {
    const [key, text]: readonly Json[] = isList(value) ? value : [];
    if (typeof key !== "string" || typeof text !== "string" || !Object.hasOwn(READERS, key)) continue;
    const known = notes.get(label) ?? {};
    notes.set(label, { ...known, ...READERS[key]?.(text, known) });
  }
  return values
    .filter(({ value }) => !isList(value))
    .map((shown) => (notes.has(shown.label) ? { ...shown, notes: notes.get(shown.label) } : shown));
}

function isNumber(text: string): boolean {
  return text.trim() !== "" && Number.isFinite(Number(text));
}
