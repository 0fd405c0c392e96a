import type { Linter } from "../parts.ts";

const STYLE_CHECKER: Linter = { statuses: [1], endings: [".py"] };

export const linters: Readonly<Record<string, Linter>> = { pycodestyle: STYLE_CHECKER, flake8: STYLE_CHECKER };
