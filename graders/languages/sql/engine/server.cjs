// Runs statements on SQLite, in the sandbox. protocol.ts describes its requests and answers. SQLite is WebAssembly
// whose files exist only in this process's memory, so a statement reaches nothing but its own copy of a database.
const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { compileFunction } = require("node:vm");

const CONSTRAINT = 19;
const DATATYPE_MISMATCH = 20;
const MOST_PLACES_TRIED = 200;

const compiled = new WebAssembly.Module(readFileSync(`${__dirname}/sql-wasm.wasm`));
// sql.js makes one instance each time that its code is run.
const loader = compileFunction(readFileSync(`${__dirname}/sql-wasm.cjs`, "utf8"), [
  "module",
  "exports",
  "require",
  "__dirname",
  "Date",
]);

const images = new Map();
let sqlite;
let opened = {};
let database;
let original;

class Clock extends Date {
  static now() {
    return opened.now ?? Date.now();
  }
}

function newInstance() {
  const module = { exports: {} };
  loader(module, module.exports, require, __dirname, Clock);
  return module.exports({
    // The old ones differ from SQLite's own: their log() is the natural logarithm.
    useOldExtensionFunctions: false,
    instantiateWasm(imports, done) {
      done(new WebAssembly.Instance(compiled, imports), compiled);
      return {};
    },
  });
}

const STEPS = {
  store({ image, base64 }) {
    const bytes = new Uint8Array(Buffer.from(base64, "base64"));
    // Out of write-ahead mode, which needs memory that is shared between processes.
    bytes.fill(1, 18, 20);
    images.set(image, bytes);
    return { size: bytes.length };
  },
  save({ image }) {
    images.set(image, database.export());
    return { size: images.get(image).length };
  },
  async open(step) {
    if (step.fresh || sqlite === undefined) sqlite = await newInstance();
    else for (const one of [database, original]) one?.close();
    opened = step;
    database = copyOfImage();
    original = undefined;
    return {};
  },
  reconnect() {
    database.export();
    return {};
  },
  run({ text, keep, original: onOriginal }) {
    const target = onOriginal ? originalDatabase() : database;
    if (!keep) return withStatement(target, text, stepThrough);
    return withStatement(target, text, (statement) => ({
      rows: collect(statement.getColumnNames(), rowsOf(statement)),
    }));
  },
  compare({ table, columns }) {
    const names = columns.map(quoted);
    const all = (side) => `SELECT ${names} FROM ${side}.${quoted(table)} AS this`;
    // Most rows are as they were and where they were, and SQLite passes over those far faster than this code can.
    const same = names.map((name) => ` AND +that.${name} IS +this.${name} COLLATE BINARY`).join("");
    const moved = (side, other) =>
      `${all(side)} WHERE NOT EXISTS (SELECT 1 FROM ${other}.${quoted(table)} AS that WHERE that._rowid_ = this._rowid_${same})`;
    database.run("ATTACH ? AS original", [originalDatabase().filename]);
    const quick = difference(moved("original", "main"), moved("main", "original"), columns);
    // A table need have no row numbers.
    const answer = quick.error ? difference(all("original"), all("main"), columns) : quick;
    database.run("DETACH original");
    return answer;
  },
  import({ table, rows }) {
    const widthOf = () => database.exec("SELECT count(*) FROM pragma_table_info(?)", [table])[0].values[0][0];
    if (widthOf() === 0) {
      const columns = (rows.shift() ?? []).map((name) => `${quoted(name)} TEXT`);
      const created = STEPS.run({ text: `CREATE TABLE ${quoted(table)} (${columns.join(", ")})` });
      if (created.error) return created;
    }
    const places = Array(widthOf()).fill("?");
    STEPS.run({ text: "SAVEPOINT import" });
    const answer = withStatement(database, `INSERT INTO ${quoted(table)} VALUES (${places.join(", ")})`, (insert) => {
      let error;
      for (const row of rows) {
        try {
          insert.run(places.map((_, column) => row[column] ?? null));
        } catch (thrown) {
          error ??= errorOf(thrown);
        }
      }
      return { error };
    });
    STEPS.run({ text: "RELEASE import" });
    return answer;
  },
};

function quoted(name) {
  return `"${name.replaceAll('"', '""')}"`;
}

/** Of two queries' rows, as bags. */
function difference(before, now, columns) {
  const counts = new Map();
  const counted = withStatement(database, before, (statement) => {
    for (const row of rowsOf(statement)) counts.set(row, (counts.get(row) ?? 0) + 1);
    return {};
  });
  if (counted.error) return counted;
  return withStatement(database, now, (statement) => {
    const rows = collect(columns, without(counts, rowsOf(statement)));
    const left = [...counts].flatMap(([row, count]) => Array(count).fill(row));
    return { rows, removed: collect(columns, left) };
  });
}

function copyOfImage() {
  return new sqlite.Database(images.get(opened.image));
}

function originalDatabase() {
  original ??= copyOfImage();
  return original;
}

function withStatement(target, text, use) {
  let statement;
  try {
    statement = target.prepare(text);
    return use(statement);
  } catch (thrown) {
    const error = errorOf(thrown);
    return { error: statement ? error : { ...error, unprepared: true, offset: offsetOf(error.message, target, text) } };
  } finally {
    statement?.free();
  }
}

/** Throws anything that is not SQLite's own report of an error. */
function errorOf(thrown) {
  if (thrown?.errcode === undefined) throw thrown;
  return { message: thrown.message, refused: [CONSTRAINT, DATATYPE_MISMATCH].includes(thrown.errcode & 255) };
}

/** SQLite names only the word that it stopped at. The first such word at which the text so far fails alike is the one. */
function offsetOf(message, target, text) {
  const word = /^near "(.*)": syntax error$/s.exec(message)?.[1];
  let at = -1;
  for (let tries = 0; word && tries < MOST_PLACES_TRIED; tries++) {
    at = text.indexOf(word, at + 1);
    if (at < 0) break;
    try {
      target.prepare(text.slice(0, at + word.length + 1)).free();
    } catch (thrown) {
      if (thrown.message === message) return at;
    }
  }
  return undefined;
}

function stepThrough(statement) {
  while (statement.step());
  return {};
}

/** Each as JSON. */
function* rowsOf(statement) {
  while (statement.step()) yield JSON.stringify(statement.get(null, { useBigInt: true }).map(canonical));
}

function* without(counts, rows) {
  for (const row of rows) {
    const count = counts.get(row);
    if (count) counts.set(row, count - 1);
    else yield row;
  }
}

function collect(columns, rows) {
  const kept = [];
  let size = 0;
  for (const row of rows) {
    size += row.length;
    if (size > opened.room) return { columns, rows: [], tooMany: true };
    kept.push(JSON.parse(row));
  }
  return { columns, rows: kept };
}

function canonical(cell) {
  if (typeof cell === "bigint") return Number.isSafeInteger(Number(cell)) ? Number(cell) : { $int: String(cell) };
  if (typeof cell === "number")
    return !Number.isFinite(cell) || (Number.isInteger(cell) && Math.abs(cell) >= 1e9)
      ? { $float: String(cell) }
      : cell;
  return cell instanceof Uint8Array ? { $literal: `x'${Buffer.from(cell).toString("hex")}'` } : cell;
}

async function serve() {
  for await (const line of createInterface({ input: process.stdin })) {
    const reply = { answers: [] };
    try {
      for (const step of JSON.parse(line)) reply.answers.push(await STEPS[step.do](step));
    } catch (thrown) {
      reply.broken = String(thrown?.message ?? thrown);
    }
    process.stdout.write(`${JSON.stringify({ ...reply, memory: process.memoryUsage.rss() })}\n`);
  }
}

serve();
