import { hashData } from "../../files/hash.ts";
import type { Observation } from "../../model/observation.ts";
import type { ProbeSyntax } from "../../syntax/grammar.ts";
import { withBorrowedArgument } from "./borrow.ts";
import { type Bracketed, bracketsIn, declaredBy, literalsIn, masked, replaced, spansOf } from "./probe-text.ts";
import { withObjectMadeBetween, withSecondObject } from "./second-object.ts";
import { lineOf, type Try } from "./try.ts";
import { type Constants, charactersOf, constantsOf, nearList, nearNumber, nearText, type Sources } from "./values.ts";

/** What a try is varied with. */
export interface Material extends Sources {
  /** The spec's other inputs, to combine it with. */
  readonly starts: readonly Try[];
  readonly syntax?: ProbeSyntax;
  readonly booleans: readonly string[];
  /** The function that the try is aimed at. */
  readonly target?: string;
}

const [BEFORE, AFTER] = ["before it is passed", "after it was passed"];
const NUMBER_IN_TEXT = /(?<![\w.])-?\d{1,9}(?:\.\d+)?(?![\w.])/g;

/** The try with one change. It may be no change at all, or one that the reference cannot run. */
export function varied(parent: Try, given: Material): Try {
  const [likeliest, ...others] = given.constants;
  const material = { ...given, constants: [...(likeliest ? [likeliest] : []), constantsIn(parent), ...others] };
  const { random, syntax } = material;
  const { args, parts, kind } = parent;
  const change = (part: string): string =>
    kind === "probe" ? changedCode(part, material) : changedLine(part, material);
  if (kind !== "probe" && random.float() < (parts.length === 0 ? 0.8 : args.length === 0 ? 0 : 0.25)) {
    const at = random.int(0, args.length - 1);
    const isListChanged = args.length === 0 || random.float() < 0.25;
    const fresh = (): string => random.pick([...args, ...material.starts.flatMap((one) => one.args), "1"]);
    return { ...parent, args: isListChanged ? nearList(args, random, fresh) : args.with(at, change(args[at] ?? "")) };
  }
  const changeable = [...parts.keys()].filter((index) => kind !== "probe" || literalsIn(parts[index] ?? "").length > 0);
  const at = random.pick(changeable.length > 0 ? changeable : [...parts.keys()]) ?? 0;
  const own = parts[at] ?? "";
  const related = material.starts.filter((one) => isCombinable(one, parent));
  const borrowed = (): readonly string[] => random.pick(related)?.parts ?? [];
  const later = (): number => random.int(at, parts.length);
  const ways: (() => readonly string[])[] = [
    ...Array.from({ length: 7 }, () => () => parts.toSpliced(at, 1, change(own))),
    () => parts.toSpliced(later(), 0, change(own)),
    () => parts.toSpliced(at, 0, change(own), change(own)),
    () => parts.toSpliced(random.int(0, parts.length), 0, ...parts.slice(random.int(0, at), at + 1)),
    () => [...parts, ...parts.filter((part) => !isDeclaration(part, kind))],
    () => parts.toSpliced(at, 1).toSpliced(random.int(0, parts.length - 1), 0, own),
    () => parts.toSpliced(random.int(0, parts.length - 1), 1),
    () => parts.toSpliced(random.int(0, parts.length), 0, ...borrowed().filter(() => random.float() < 0.5)),
    () => [...parts, ...borrowed().filter((part) => !(isDeclaration(part, kind) && parts.includes(part)))],
    ...(kind === "probe" && syntax
      ? [
          () => withArgumentShown(parts, material),
          () => withSecondObject(parts, random, change),
          () => withObjectMadeBetween(parts, random, syntax, change),
          () => withBorrowedArgument(parts, material, change),
        ]
      : []),
  ];
  return { ...parent, parts: random.pick(ways)() };
}

/** Its values, and the lengths of its texts and lists. */
export function constantsIn({ kind, args, parts }: Try): Constants {
  const lines = [...args, ...parts];
  if (kind !== "probe") {
    const numbers = lines.flatMap((line) => spansOf(line, NUMBER_IN_TEXT).map(({ text }) => Number(text)));
    return { numbers: [...numbers, parts.length], texts: [...lines, ...lines.flatMap((line) => line.split(" "))] };
  }
  const { numbers, texts } = constantsOf(lines.flatMap(literalsIn));
  const lists = lines.flatMap(bracketsIn).filter(isList);
  return {
    texts,
    numbers: [...numbers, ...texts.map((text) => charactersOf(text).length), ...lists.map(({ items }) => items.length)],
  };
}

/** Square or curly brackets around data, or a call that takes any number of literals. */
export function isList({ text, items, after }: Bracketed): boolean {
  if (text.startsWith("("))
    return /\b(of|asList)$/.test(after) || (items.length > 3 && items.every(({ text: item }) => /^["']/.test(item)));
  if (text.startsWith("[")) return !/[\w)\]]$/.test(after) && !/\bfor\b|^\[[&=]\]$/.test(masked(text));
  return (
    !/(\)|[-=]>|\]\(?|\b(attempt|do|else|try))\s*$/.test(after.replace(/\[\]\s*$/, "")) && !/[;|]/.test(masked(text))
  );
}

function changedLine(line: string, material: Material): string {
  const { random } = material;
  const numbers = spansOf(line, NUMBER_IN_TEXT);
  const isNumeric = !/[^\s\d.,-]/.test(line);
  if (numbers.length === 0 || random.float() > (isNumeric ? 0.85 : 0.4))
    return nearText(line, material).replace(/\\n|\n/g, "");
  const number = random.pick(numbers);
  return replaced(line, number, nearNumber(number.text, material));
}

function changedCode(code: string, material: Material): string {
  const { random, booleans } = material;
  const changedLiteral = (text: string): string => {
    const quote = text.charAt(0);
    if (!/["'`]/.test(quote)) return nearNumber(text, material);
    const inside = text.slice(1, -1);
    // In some languages that is a character, and cannot grow.
    const moved = nearText(inside, material, quote === "'" && charactersOf(inside).length === 1);
    return (
      quote +
      charactersOf(moved)
        .map((one) => (one === quote || one === "\\" ? `\\${one}` : one))
        .join("") +
      quote
    );
  };
  const brackets = bracketsIn(code);
  const lists = brackets.filter(isList).map((list) => (): string => {
    const items = list.items.map(({ text }) => text);
    const fresh = (): string => changedCode(random.pick(items) ?? "1", material);
    return replaced(code, { start: list.start + 1, end: list.end - 1 }, nearList(items, random, fresh).join(", "));
  });
  const calls = brackets
    .filter(({ text, items, after }) => text.startsWith("(") && items.length > 1 && !/\bshow$/.test(after))
    .map(({ items }) => (): string => {
      const [from, to] = [random.pick(items), random.pick(items)];
      const [left, right] = from.start < to.start ? [from, to] : [to, from];
      return random.float() < 0.5 || from === to
        ? replaced(code, to, from.text)
        : replaced(replaced(code, right, left.text), left, right.text);
    });
  const flips = booleans.flatMap((word, index) =>
    spansOf(masked(code), new RegExp(`\\b${word}\\b`, "g")).map(
      (span) => (): string => replaced(code, span, booleans[1 - index] ?? word),
    ),
  );
  const literals = literalsIn(code).map((span) => (): string => replaced(code, span, changedLiteral(span.text)));
  const kinds = [literals, literals, literals, literals, lists, lists, calls, flips].filter((ways) => ways.length > 0);
  return kinds.length === 0 ? code : random.pick(random.pick(kinds))();
}

/** A list that is passed to the student's code is shown afterwards, or is changed afterwards to see whether it was kept. */
function withArgumentShown(parts: readonly string[], { random, syntax }: Material): readonly string[] {
  const passed = parts.flatMap((part, at) =>
    bracketsIn(part)
      .filter(
        ({ text, after }) =>
          text.startsWith("(") && /\w$/.test(after) && !/\b(show|of|asList|for|if|while|range)$/.test(after),
      )
      .flatMap(({ items }) => items.filter(({ text }) => /^[a-z]\w*$|^(\[|new |\w+[\w:<>]*\{).*[\]})]$/s.test(text)))
      .map((item) => ({ at, part, item })),
  );
  if (passed.length === 0 || syntax?.declare === undefined) return parts;
  const { at, part, item } = random.pick(passed);
  const isNamed = /^\w+$/.test(item.text);
  const name = isNamed ? item.text : `given${parts.join().includes("given") ? parts.length : ""}`;
  const [naming, call] = isNamed
    ? [[], part]
    : [[syntax.declare(name, item.text) + syntax.end], replaced(part, item, name)];
  const shown = (when: string): string => `show(${name}, "${name} ${when}")${syntax.end}`;
  const isObserved = at === parts.length - 1 || random.float() < 0.6;
  const around = isObserved ? [shown(BEFORE), call, shown(AFTER)] : [call, `${name}[0] = ${name}[1]${syntax.end}`];
  return parts.toSpliced(at, 1, ...naming, ...around);
}

/** What the reference does to an argument is its own affair, so one is shown only where it is left as it was. */
export function leavesArguments({ values }: Observation): boolean {
  const shown = (when: string): string =>
    hashData(values.filter(({ label }) => label?.endsWith(when)).map(({ value }) => value));
  return shown(BEFORE) === shown(AFTER);
}

/** It gives a type or a keyword, so it cannot stand twice. */
function isDeclaration(part: string, kind: Try["kind"]): boolean {
  const name = kind === "probe" ? declaredBy(part) : undefined;
  return name !== undefined && /^\w+/.exec(part)?.[0] !== name;
}

/** Calls from another rubric line would charge that line's mistakes a second time. */
function isCombinable(other: Try, one: Try): boolean {
  return lineOf(other) === lineOf(one) && (other.kind === "probe") === (one.kind === "probe");
}
