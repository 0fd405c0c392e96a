import { type Alias, isAlias, isCollection, isNode, isPair, isScalar, type Node } from "yaml";

/** Of a value, with every alias in it written out. */
interface Size {
  readonly values: number;
  readonly characters: number;
  readonly depth: number;
}

export interface Aliases {
  /** The value that each alias stands for. */
  readonly targets: ReadonlyMap<Alias, Node>;
  /** While there are any, the document is not safe to read. */
  readonly problems: readonly { readonly node: Node; readonly message: string }[];
}

export const TOO_DEEP = "this is nested too deeply.";

const NOTHING: Size = { values: 0, characters: 0, depth: 0 };
/** What aliases may add to a spec. A few lines of aliases to aliases can stand for billions of values. */
const MOST: Size = { values: 100_000, characters: 20_000_000, depth: 100 };

/** Resolves a document's aliases, and measures what they stand for without writing it out. */
export function aliasesIn(root: unknown): Aliases {
  const targets = new Map<Alias, Node>();
  const problems: { node: Node; message: string }[] = [];
  const anchors = new Map<string, Node>();
  const sizes = new Map<Node, Size>();
  let repeated = NOTHING;
  const refuse = (node: Node, message: string): Size => {
    problems.push({ node, message });
    return NOTHING;
  };

  const follow = (alias: Alias, depth: number): Size => {
    const [name, target] = [`*${alias.source}`, anchors.get(alias.source)];
    if (target === undefined)
      return refuse(alias, `${name} names no earlier anchor. If it is text or a glob, put it in quotes.`);
    const size = sizes.get(target);
    if (size === undefined)
      return refuse(alias, `${name} is inside the value that it stands for. Write that part out.`);
    targets.set(alias, target);
    if (problems.length > 0) return NOTHING;
    repeated = sum([repeated, size]);
    const fits =
      repeated.values <= MOST.values && repeated.characters <= MOST.characters && depth + size.depth <= MOST.depth;
    return fits
      ? size
      : refuse(alias, `with ${name}, aliases repeat too much of this spec. Put large data in a fixture.`);
  };

  const measure = (node: unknown, depth: number): Size => {
    if (isPair(node)) return sum([measure(node.key, depth), measure(node.value, depth)]);
    if (!isNode(node)) return NOTHING;
    if (isAlias(node)) return follow(node, depth);
    if (depth > MOST.depth) return problems.length > 0 ? NOTHING : refuse(node, TOO_DEEP);
    if (node.anchor !== undefined) anchors.set(node.anchor, node);
    const inner = sum(isCollection(node) ? node.items.map((item) => measure(item, depth + 1)) : []);
    const characters = isScalar(node) ? String(node.value).length : inner.characters;
    const size = { values: inner.values + 1, characters, depth: inner.depth + 1 };
    sizes.set(node, size);
    return size;
  };

  measure(root, 0);
  return { targets, problems };
}

function sum(sizes: readonly Size[]): Size {
  return sizes.reduce(
    (a, b) => ({
      values: a.values + b.values,
      characters: a.characters + b.characters,
      depth: Math.max(a.depth, b.depth),
    }),
    NOTHING,
  );
}
