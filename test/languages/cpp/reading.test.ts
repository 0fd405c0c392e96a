import { expect, test } from "vitest";
import { withHelperFiles } from "../../../graders/checks/helper-files.ts";
import { isNamed, parseMember, satisfies } from "../../../graders/checks/member.ts";
import { grammar } from "../../../graders/languages/cpp/syntax.ts";
import { passagesOf } from "../../../graders/similarity/tokens.ts";
import { declarationsIn } from "../../../graders/syntax/declarations.ts";
import { withParsed } from "../../../graders/syntax/parse.ts";
import { firstOccurrences } from "../../../graders/syntax/patterns.ts";
import { tree } from "../../support/cli.ts";

const files = tree({
  "bag.h": `#include <vector>
struct Shape { virtual double area() const = 0; };
template <typename Item> class Bag : public Shape {
  std::vector<Item> items;
 public:
  explicit Bag(int room = 4);
  Bag(const Bag<Item> &other) = default;
  Bag(Bag &&) = delete;
  ~Bag();
  Bag &operator=(const Bag &other);
  const Item &operator[](std::size_t at) const;
  bool operator<(const Bag &) const;
  void add(const Item &item);
  auto size() -> int;
  static Bag *make(int sizes[]);
  friend std::ostream &operator<<(std::ostream &out, const Bag &bag) { return out; }
};`,
  "bag.cpp": `int Tree::depth(Node *node) { return node ? 1 + this->depth(node->next) : 0; }
void Tree::order() { for (auto &one : all) std::sort(one.begin(), one.end()); }
Node *&Tree::grow() { return last = new Node; }
int Tree::made = 0;
int twice(int n) { return 2 * n; }`,
});

test.each([
  ["Bag", "private vector<T> items", true],
  ["Bag", "public explicit Bag(int)", true],
  ["Bag", "Bag()", true],
  ["Bag", "Bag(const Bag& other)", true],
  ["Bag", "Bag(Bag&&)", false],
  ["Bag", "~Bag()", true],
  ["Bag", "virtual ~Bag()", false],
  ["Bag", "Bag& operator=(const Bag&)", true],
  ["Bag", "const T& operator[](size_t) const", true],
  ["Bag", "bool operator<(const Bag&) const", true],
  ["Bag", "void add(const T& value)", true],
  ["Bag", "int size()", true],
  ["Bag", "int size() const", false],
  ["Bag", "static Bag* make(int[])", true],
  ["Shape", "virtual double area() const = 0", true],
  ["", "std::ostream& operator<<(std::ostream&, const Bag&)", true],
  ["", "int twice(int)", true],
  ["", "int depth(Node*)", false],
])("%s has %s: %s", async (owner, written, holds) => {
  const required = parseMember(written);
  const members = (await declarationsIn(grammar, files))
    .filter(({ name }) => name === owner)
    .flatMap((type) => type.members);
  expect(members.some((one) => isNamed(required, one, owner) && satisfies(required, one, true))).toBe(holds);
});

test.each([
  ["calls", "sort", undefined, 2],
  ["calls", "std::sort", "Tree", 2],
  ["calls", "sort", "depth", undefined],
  ["calls", "new", "grow", 3],
  ["uses", "recursion", "depth", 1],
  ["uses", "loop", "order", 2],
  ["uses", "global", undefined, undefined],
  ["imports", "vector", undefined, 1],
])("%s %s within %s is at line %s", async (kind, text, within, line) => {
  const { found, absentScope } = await firstOccurrences(grammar, files, [{ kind, text, within, forbidden: true }]);
  expect([found[0]?.line, absentScope]).toEqual([line, undefined]);
});

test("writing std:: does not disguise a copy", async () => {
  const copies = tree({
    "a.cpp": "void f() { std::cout << 1; }",
    "b.cpp": "using namespace std;\nvoid g() { cout << 1; }",
  });
  const [a, b] = await withParsed(grammar, copies, (parsed) =>
    parsed.map(({ root }) => passagesOf(root, grammar.roles)[1].tokens),
  );
  expect(a).toEqual(b);
});

test.each([
  ["c", "int order(int *a)", "order(0)"],
  ["cpp", "int Sorter::order(int *a) const", "Sorter().order(0)"],
])(
  "a source check in %s reads a file that is only linked, and not an old copy or a stray one",
  (language, head, call) => {
    const others = tree({
      help: `${head} { return 1; }`,
      old: "int run(void) { return 2; }",
      stray: "int unused(void) { return 3; }",
    });
    const read = withHelperFiles(language, tree({ main: `int run(void) { return ${call}; }` }), others);
    expect([...read.keys()]).toEqual(["main", "help"]);
  },
);
