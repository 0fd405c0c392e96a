/** The tool's name. It is no program's, so a spec's own command never asks for it. */
export const ENGINE = "sql.js";

/** Of the SQLite in sql.js. A test asks it. */
export const SQLITE_VERSION = "3.54.1";
