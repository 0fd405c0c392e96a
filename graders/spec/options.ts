import { LANGUAGE_OPTIONS } from "../languages/table.ts";

/**
 * The languages' own keys that stand at this place in a spec, by their names in code: `partial-compile` gives
 * `partialCompile`. The schema has checked their values. A key that is absent and has no default is left out.
 */
export function optionsIn(written: object, place: "toolchain" | "scene"): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(LANGUAGE_OPTIONS).flatMap(([key, option]) => {
      const value = (written as Record<string, unknown>)[key] ?? option.default;
      return option.place === place && value !== undefined ? [[fieldOf(key), value]] : [];
    }),
  );
}

/** The globs of written files that these settings of a scene keep for staff. */
export function keptBy(scene: object): string[] {
  return Object.entries(LANGUAGE_OPTIONS).flatMap(([key, { keeps }]) =>
    keeps !== undefined && (scene as Record<string, unknown>)[fieldOf(key)] ? [keeps] : [],
  );
}

function fieldOf(key: string): string {
  return key.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}
