import type { Tree } from "../../../model/data.ts";
import { UsageError } from "../../../model/errors.ts";
import type { Draft, Example } from "../../parts.ts";
import { isStoredDatabase } from "../running/database.ts";
import { sourceOf } from "../text/source.ts";
import { createdBy, isQuery, statementsOf } from "../text/statements.ts";

export const example: Example = {
  file: "prices.sql",
  inputs: ["visitors.sql", "other-visitors.sql"],
  samples: { "off-by-one": ["< 18", "<= 18"], "other-column-name": ["AS price", "AS cost"] },
  draft,
};

/** One check for each file. The database is a SQLite file, or else the scripts that both create a table and fill it. */
function draft(solution: Tree): Draft {
  const inOrder = [...solution].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  const scripts = inOrder.filter(([file]) => file.endsWith(".sql")).map(([file, bytes]) => sourceOf(file, bytes));
  const stored = inOrder.filter(([, bytes]) => isStoredDatabase(bytes));
  const makesData = (code: string): boolean => {
    const statements = statementsOf(code);
    const fills = statements.some(({ tokens }) => tokens[0]?.key === "INSERT");
    return fills && statements.some(({ tokens }) => createdBy(tokens) === "TABLE") && !statements.some(isQuery);
  };
  const inputs =
    stored[0] === undefined ? scripts.filter(({ code }) => makesData(code)).map(({ file }) => file) : [stored[0][0]];
  const files = scripts.map(({ file }) => file).filter((file) => !inputs.includes(file));
  if (files.length === 0) throw new UsageError("The solution holds a database, and no file to hand in.");
  const rubric = files.map((file) => ({
    id: file
      .replace(/\.sql$/, "")
      .replace(/[^A-Za-z0-9]+/g, "-")
      .replace(/^-/, "q-"),
    points: 1,
    checks: [{ id: "given", query: file }],
  }));
  return { spec: { ...(inputs.length > 0 && { database: inputs }), rubric }, files, inputs };
}
