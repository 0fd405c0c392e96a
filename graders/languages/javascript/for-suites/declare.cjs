// `describe`, `test` and the hooks, as Jest and Vitest have them. They build a tree, and run nothing.
const { format, inspect } = require("node:util");

let current;

function groupOf(name, marks, parent) {
  return { name, ...marks, parent, children: [], beforeAll: [], afterAll: [], beforeEach: [], afterEach: [] };
}

/** Gives the group that holds all that `load` declares. The bodies of groups may be async, so they wait their turn. */
async function collect(name, load) {
  const root = groupOf(name, { body: load });
  const fill = async (group) => {
    current = group;
    await group.body?.();
    for (const child of group.children) if (child.children) await fill(child);
  };
  try {
    await fill(root);
  } finally {
    current = undefined;
  }
  return root;
}

function openGroup() {
  if (current === undefined) throw new Error("A test or a hook cannot be declared inside a test.");
  return current;
}

/** With its chain of marks, as in `test.skip.each(rows)(name, body)`. */
function declarer(add, marks = {}) {
  const declare = (name, ...rest) => {
    const body = rest.find((one) => typeof one === "function");
    const { skip, only, todo, fails } = rest.find((one) => typeof one === "object") ?? {};
    const given = Object.entries({ skip: skip || todo || !body, only, fails }).filter(([, isOn]) => isOn);
    add(typeof name === "function" ? name.name : String(name), { ...marks, ...Object.fromEntries(given), body });
  };
  const marked = (more) => declarer(add, { ...marks, ...more });
  const chain = { skip: "skip", todo: "skip", only: "only", failing: "fails", fails: "fails" };
  for (const key of [...Object.keys(chain), "concurrent", "sequential", "shuffle"])
    Object.defineProperty(declare, key, { get: () => marked(chain[key] ? { [chain[key]]: true } : {}) });
  const tabled =
    (bind) =>
    (...table) =>
    (name, ...rest) => {
      for (const [index, row] of rowsOf(...table).entries())
        declare(titleOf(name, row, index), ...rest.map((one) => (typeof one === "function" ? bind(one, row) : one)));
    };
  return Object.assign(declare, {
    skipIf: (skip) => marked(skip ? { skip: true } : {}),
    runIf: (runs) => marked(runs ? {} : { skip: true }),
    // What is left of the body's parameters tells whether it takes a `done`.
    each: tabled((body, row) => body.bind(undefined, ...(Array.isArray(row) ? row : [row]))),
    for: tabled((body, row) => body.bind(undefined, row)),
  });
}

/** A list of rows, or a template whose first line names the columns. */
function rowsOf(table, ...cells) {
  if (table.raw === undefined)
    return table.every(Array.isArray) ? table : table.map((row) => (Array.isArray(row) ? [row] : row));
  const columns = table[0].split("|").map((name) => name.trim());
  return Array.from({ length: cells.length / columns.length }, (_, row) =>
    Object.fromEntries(columns.map((name, at) => [name, cells[row * columns.length + at]])),
  );
}

function titleOf(name, row, index) {
  const values = Array.isArray(row) ? [...row] : [row];
  const shown = (value) => (typeof value === "string" ? value : inspect(value, { breakLength: Infinity }));
  return String(name).replace(/%([sdifjoOp#$%])|\$([\w.]*\w)/g, (all, mark, path) => {
    if (path !== undefined) {
      const keys = path.split(".");
      return keys[0] in Object(row) ? shown(keys.reduce((value, key) => value?.[key], row)) : all;
    }
    if ("%#$".includes(mark)) return { "%": "%", "#": index, $: index + 1 }[mark];
    if (values.length === 0) return all;
    return "difj".includes(mark) ? format(all, values.shift()) : shown(values.shift());
  });
}

const describe = declarer((name, marks) => openGroup().children.push(groupOf(name, marks, current)));
const test = declarer((name, marks) => openGroup().children.push({ name, ...marks, parent: current }));
const hook = (kind) => (body) => void openGroup()[kind].push(body);

const api = {
  ...{ describe, suite: describe, xdescribe: describe.skip, fdescribe: describe.only },
  ...{ test, it: test, xtest: test.skip, xit: test.skip, fit: test.only },
  ...Object.fromEntries(["beforeAll", "afterAll", "beforeEach", "afterEach"].map((kind) => [kind, hook(kind)])),
};

module.exports = { api, collect };
