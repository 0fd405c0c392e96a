/** Modules that pip knows by another name. */
export const DISTRIBUTIONS: Readonly<Record<string, string>> = {
  bs4: "beautifulsoup4",
  cv2: "opencv-python-headless",
  dateutil: "python-dateutil",
  PIL: "pillow",
  skimage: "scikit-image",
  sklearn: "scikit-learn",
  yaml: "PyYAML",
};

/** Standard modules that take time to import, and that read nothing of a task's while they do. */
const STANDARD =
  `abc argparse bisect collections copy csv dataclasses datetime decimal enum fractions functools heapq json
  math operator pathlib pprint random re statistics string textwrap typing`.split(/\s+/);
const IMPORT = /^(?:import +([\w., ]+)|from +([\w.]+) +import +([\w, ]*))/gm;

/**
 * What is imported before the student's code is in sight: the spec's packages, and the parts of them and the standard
 * modules that these sources import.
 */
export function modulesToImport(packages: readonly string[], sources: readonly string[]): string[] {
  const own = packages.map(moduleOf);
  const named = sources
    .flatMap((source) => [...source.matchAll(IMPORT)])
    .flatMap(([, modules, from, members = ""]) => [
      ...firstWords(modules ?? from ?? ""),
      ...(from === "matplotlib" && firstWords(members).includes("pyplot") ? ["matplotlib.pyplot"] : []),
    ]);
  // Importing a package's `__main__` runs it as a program.
  const isWanted = (name: string): boolean =>
    STANDARD.includes(name) || (own.includes(name.split(".")[0] ?? "") && !name.includes("._"));
  return [...new Set([...own, ...named.filter(isWanted).sort()])].slice(0, 100);
}

function moduleOf(name: string): string {
  const known = Object.entries(DISTRIBUTIONS).find(([, other]) => other.toLowerCase() === name.toLowerCase());
  return known?.[0] ?? name.replaceAll("-", "_");
}

/** `a as b, c` has `a` and `c`. */
function firstWords(list: string): string[] {
  return list.split(",").map((item) => item.trim().split(" ")[0]?.slice(0, 100) ?? "");
}
