import type { IntakeRules } from "../parts.ts";

export const intake: IntakeRules = {
  everywhere: true,
  reachedBy: { ".rb": "import" },
  junkFolders: [".bundle", ".ruby-lsp"],
  buildFiles: ["Rakefile"],
  imports: (code) => code.match(/(?<=^[ \t]{0,40}(?:require|require_relative|load)[ (]{1,3}["'])[^"'\n]*/gm) ?? [],
};
