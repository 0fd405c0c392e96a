import type { HandIn } from "../model/assignment.ts";
import { asList, itemPath, type SpecContext } from "./context.ts";
import type { Path } from "./source.ts";

/** `path` is where the keys stand, if not at the top of the spec. */
export function handInOf({ spec, report }: SpecContext, path: Path = []): HandIn {
  const names = (key: "files" | "optional-files"): string[] =>
    asList(spec[key]).map((written, index) => {
      const name = written.replaceAll("\\", "/").replace(/^\.\//, "");
      if (/^\/|^[a-z]:|(^|\/)\.\.(\/|$)/i.test(name)) {
        report(
          itemPath([...path, key], spec[key], index),
          `"${written}" lies outside the submission`,
          "Give a relative name, without `..`.",
        );
      }
      return name;
    });
  return {
    files: names("files"),
    optionalFiles: names("optional-files"),
    folder: spec.folder?.replaceAll("\\", "/").replace(/^\.?\/|\/$/g, ""),
    misnamed: { accept: spec.misnamed !== "refuse", penalty: Number(spec.misnamed) || 0 },
  };
}
