// Writes canonical JSON. This is no module: probe.cjs runs it in a context of its own, and calls its last value.
({ types, write, rejected, tooDeep }) => {
  const MAX_DEPTH = 300;
  /** A function that returns an error has not thrown it. */
  const thrownObjects = new WeakSet();
  /** Lines wait here, in order, while one of them holds a promise that has not settled. */
  const queue = [];

  class ThrownPrimitive {
    constructor(value) {
      this.value = value;
    }
  }

  function thrown(error) {
    if (Object(error) !== error) return new ThrownPrimitive(error);
    thrownObjects.add(error);
    return error;
  }

  function classesOf(value) {
    const names = [];
    for (let above = Object.getPrototypeOf(value); above !== null; above = Object.getPrototypeOf(above)) {
      const name = Object.getOwnPropertyDescriptor(above, "constructor")?.value?.name;
      if (typeof name === "string" && name !== "Object") names.push(name);
    }
    return names;
  }

  function encodeThrown(error) {
    const isPrimitive = error instanceof ThrownPrimitive;
    const [type = "Object", ...parents] = classesOf(Object(isPrimitive ? error.value : error));
    return { $thrown: type, parents, message: String(isPrimitive ? error.value : (error.message ?? "")) };
  }

  function encode(value, path, waits) {
    switch (typeof value) {
      case "undefined":
      case "symbol":
        return { $literal: String(value) };
      case "bigint":
        return { $literal: `${value}n` };
      case "number":
        return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : { $float: String(value) };
      case "function":
        return { $object: "Function", fields: {} };
      case "object":
        return value === null ? null : encodeObject(value, path, waits);
      default:
        return value;
    }
  }

  function encodeObject(value, path, waits) {
    if (value instanceof ThrownPrimitive || thrownObjects.has(value)) return encodeThrown(value);
    const classes = classesOf(value);
    const [type] = classes;
    if (path.includes(value)) return { $cycle: type ?? "Object" };
    if (path.length >= MAX_DEPTH) tooDeep();
    const inner = (item) => encode(item, [...path, value], waits);
    const pairs = (entries) => ({ $map: Array.from(entries, (entry) => [inner(entry[0]), inner(entry[1])]) });
    const object = (name, fields) => ({ $object: name, fields });
    if (types.isPromise(value)) return object("Promise", { value: later(value, inner, waits) });
    if (types.isMap(value)) return object("Map", { entries: pairs(Map.prototype.entries.call(value)) });
    if (types.isSet(value)) return { $set: Array.from(Set.prototype.values.call(value), inner) };
    if (Array.isArray(value) || types.isTypedArray(value) || isIterator(value)) return Array.from(value, inner);
    if (types.isDate(value)) return object("Date", { value: Date.prototype.toJSON.call(value) });
    if (types.isRegExp(value) || types.isBoxedPrimitive(value) || type === "URL" || type === "URLSearchParams")
      return object(type, { value: String(value) });
    if (type === undefined) return pairs(Object.entries(value));
    const names = [...Object.keys(value), ...gettersOfPrivateFields(value)].sort();
    return object(type, Object.fromEntries(names.map((name) => [name, inner(value[name])])));
  }

  function isIterator(value) {
    return /^Generator$| Iterator|^Iterator/.test(String(value[Symbol.toStringTag]));
  }

  /** A #field cannot be read from outside, so the getters of its class stand for it. */
  function gettersOfPrivateFields(value) {
    const names = [];
    for (let above = Object.getPrototypeOf(value); above !== null; above = Object.getPrototypeOf(above)) {
      const members = Object.getOwnPropertyDescriptors(above);
      if (typeof members.constructor.value !== "function") continue;
      if (!Function.prototype.toString.call(members.constructor.value).includes("this.#")) continue;
      names.push(...Object.keys(members).filter((name) => members[name].get));
    }
    return names;
  }

  /** Stands in for what the promise will give. */
  function later(promise, encodeResult, waits) {
    let encoded;
    const settled = (async () => {
      try {
        encoded = encodeResult(await promise);
      } catch (error) {
        rejected(error);
        return { error };
      }
    })();
    waits.push(settled);
    return { toJSON: () => encoded };
  }

  function lineFor(value, label) {
    const waits = [];
    const encodeWhole = (whole) => encode(whole, [], waits);
    const encoded = types.isPromise(value) ? later(value, encodeWhole, waits) : encodeWhole(value);
    return { waits, record: { label: label === undefined ? undefined : String(label), value: encoded } };
  }

  function show(value, label) {
    const line = lineFor(value, label);
    if (queue.length === 0 && line.waits.length === 0) write(JSON.stringify(line.record));
    else queue.push(line);
    return value;
  }

  /** Waits for each promise that was shown, and throws what the first one to be rejected gave. */
  async function written(awaited) {
    for (const { waits, record } of queue) {
      for (const wait of waits) {
        const failure = await awaited(wait);
        if (failure) throw failure.error;
      }
      write(JSON.stringify(record));
    }
  }

  return { show, thrown, written, showNow: (value, label) => write(JSON.stringify(lineFor(value, label).record)) };
};
