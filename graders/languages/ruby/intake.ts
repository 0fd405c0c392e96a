import type { IntakeRules } from "../parts.ts";

export const intake: IntakeRules = {
  everywhere: true,
  reachedBy: { ".rb": "import" },
  junkFolders: [".bundle", ".ruby-lsp"],
  buildFiles: ["Rakefile"],
  declaresEncoding: /^(?:#![^\n]*\n)?[ \t]*#[^\n]*?coding[ \t]*[:=][ \t]*(?!utf)\w/i,
  imports: (code) => code.match(/(?<=^[ \t]{0,40}(?:require|require_relative|load)[ (]{1,3}["'])[^"'\n]*/gm) ?? [],
};
