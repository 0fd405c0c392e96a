import type { IntakeRules } from "../parts.ts";

export const intake: IntakeRules = {
  runnerFiles: /(^|\/)(conftest|pytest|unittest|sitecustomize|usercustomize)[./]/,
  everywhere: true,
  reachedBy: { ".py": "import" },
  junkFolders: [
    ...["__pycache__", "venv", ".venv", "site-packages", ".tox"],
    ...[".pytest_cache", ".mypy_cache", ".ruff_cache", ".ipynb_checkpoints"],
  ],
  junkEndings: [".pyc"],
  environmentMarker: "pyvenv.cfg",
  folderMarkers: ["__init__.py"],
  namedFreely: [".ipynb"],
  declaresEncoding: /^(?:[ \t\f]*(?:#[^\n]*|\r)?\n)?[ \t\f]*#[^\n]*?coding[:=][ \t]*(?![Uu][Tt][Ff])\w/,
  imports: (code) =>
    [...code.matchAll(/^[ \t]*(?:import ([^#\n]*)|from (\S+) import )/gm)].map(([, a, b]) => a ?? b ?? ""),
};
