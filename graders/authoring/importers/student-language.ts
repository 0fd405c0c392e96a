import { LANGUAGES } from "../../languages/table.ts";
import { extensionOf } from "../../submissions/paths.ts";

/** Languages that run through a spec's commands. */
const OTHERS: Readonly<Record<string, string>> = {
  ".go": "go",
  ".rs": "rust",
  ".cs": "csharp",
  ".hs": "haskell",
  ".kt": "kotlin",
  ".scala": "scala",
  ".swift": "swift",
  ".php": "php",
  ".pl": "perl",
  ".lua": "lua",
  ".r": "r",
  ".ml": "ocaml",
  ".rkt": "racket",
  ".s": "assembly",
  ".asm": "assembly",
  ".sh": "shell",
};

/** A header is the first language's that has its extension. */
export function languageOfFile(path: string): string | undefined {
  const extension = extensionOf(path).toLowerCase();
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension))?.name ?? OTHERS[extension];
}

/** That of most of these files. Scripts and headers count only where there is nothing else. */
export function languageOfFiles(paths: readonly string[]): string | undefined {
  const votes = new Map<string, number>();
  for (const path of paths) {
    const language = languageOfFile(path);
    if (language !== undefined) votes.set(language, (votes.get(language) ?? 0) + (/\.(h|sh)$/.test(path) ? 0.001 : 1));
  }
  const [[most] = []] = [...votes].sort(([, a], [, b]) => b - a);
  return most === "c" && votes.has("cpp") ? "cpp" : most;
}

export function isSourceIn(language: string, path: string): boolean {
  const known = LANGUAGES.find(({ name }) => name === language);
  return known?.extensions.includes(extensionOf(path)) ?? languageOfFile(path) === language;
}
