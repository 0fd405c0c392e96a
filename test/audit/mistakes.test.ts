import { expect, test } from "vitest";
import { mutantsOf } from "../../graders/audit/mutants.ts";
import { tree } from "../support/cli.ts";

const ONE_SYMBOL = ["boundary", "operator", "constant", "dropped-statement", "negated-condition"];

const mutantsIn = (language, file, code) =>
  mutantsOf({ toolchain: { language }, rubric: [], blobs: {} }, { files: tree({ [file]: code }) });

/** Each mistake, with the lines that it adds. */
async function mistakesIn(...source) {
  const added = (diff) => diff.split("\n").flatMap((line) => (line.startsWith("+") ? line.slice(1).trim() : []));
  return (await mutantsIn(...source))
    .filter(({ operator }) => !ONE_SYMBOL.includes(operator))
    .map(({ operator, diff }) => `${operator}: ${added(diff).join(" | ")}`);
}

const SOURCES = {
  "A.java": `import java.io.*;
import java.util.*;

class A {
    private final List<String> seen = new ArrayList<>();
    static double mean(int[] given) {
        int[] values = given.clone();
        int sum = 0;
        for (int value : values) {
            int odd = 0;
            if (value % 2 == 1) {
                odd++;
            }
            sum += value + odd;
        }
        return (double) sum / values.length;
    }
    void save(String name, String last) throws IOException {
        try (PrintWriter out = new PrintWriter(name)) {
            out.println(name.equals(last) ? "" : name.replace(last, name));
        }
    }
}
`,
  "a.py": `class Bag:
    def __init__(self):
        self.items = []

def mean(values, extra=None):
    if extra is None:
        extra = []
    kept = list(extra)
    total = 0
    seen = []
    for value in sorted(values):
        if value == kept:
            continue
        total += value
        seen.append(value)
    return pow(total, value) / len(seen)

def save(path):
    with open(path, "w") as out:
        out.write("x")
`,
  "a.rb": `class Bag
  def initialize
    @items = []
  end
end

def mean(values, other)
  total = 0
  values.sort.each do |value|
    next if value == other.dup
    total += value
  end
  total.to_f / values.size
end

def save(path)
  File.open(path, "w") { |out| out.puts "x" }
end
`,
  "a.c": `#include <string.h>

double mean(const char *text, int n) {
    char copy[9];
    int sum = 0;
    strcpy(copy, text);
    for (int i = n - 1; i > 0; i--) {
        if (strcmp(copy, "x") == 0) break;
        sum += copy[i];
    }
    return sum / 2.0;
}
`,
  "a.cpp": `#include <fstream>
#include <vector>

class Bag {
    std::vector<int> items;
};

void save(std::vector<int> values, const std::vector<int> &more) {
    std::vector<int> all = more;
    std::ofstream out("a.txt");
    values.push_back(1);
    all.push_back(2);
    for (int value : values) {
        out << value;
    }
}
`,
  "a.ts": `import fs from "node:fs";

class Bag {
  items: number[] = [];
}

export function mean(values: number[], other: number[]): number {
  let total = 0;
  for (const value of [...values].sort()) {
    total += value;
  }
  if (JSON.stringify(values.toReversed()) === JSON.stringify(other)) fs.writeFileSync("a.txt", "same");
  return total / values.length;
}
`,
};

test.each([
  ["java", "A.java"],
  ["python", "a.py"],
  ["ruby", "a.rb"],
  ["c", "a.c"],
  ["cpp", "a.cpp"],
  ["typescript", "a.ts"],
])("the mistakes that are planted in %s", async (language, file) => {
  expect(await mistakesIn(language, file, SOURCES[file])).toMatchSnapshot();
});

test("state is kept only in a function that can run twice", async () => {
  const code = (calls) => `def play():\n    turns = 0\n    turns += 1\n\ndef main():\n    ${calls}\n`;
  expect(await mistakesIn("python", "a.py", code("play()"))).toEqual([]);
  expect(await mistakesIn("python", "a.py", code("while more(): play()"))).toContain(
    "kept-state: turns = 0 | global turns",
  );
});

test("a mutant has the id that release 1 gave it, so that its dismissal still matches", async () => {
  const mutants = await mutantsIn("python", "tickets.py", "def f(age):\n    if age >= 65:\n        return 6\n");
  expect(mutants.find(({ operator }) => operator === "boundary").id).toBe("84471ac9");
});
