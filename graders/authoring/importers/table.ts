import type { Importer } from "./importer.ts";
import { kattis } from "./kattis/kattis.ts";

/** The first that recognises a source reads it, so a format comes before any that it could be taken for. */
export const IMPORTERS: readonly Importer[] = [kattis];
