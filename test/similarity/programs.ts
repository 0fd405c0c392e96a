// Synthetic programs, each made of some of six unrelated functions.

const BODIES = {
  java: [
    "int NAME(int[] X) { int Y = 0; for (int Z = 0; Z < X.length; Z++) { if (X[Z] % 2 == 0 && X[Z] > Y) { Y = X[Z]; } } return Y; }",
    'String NAME(String X) { String Y = ""; int Z = X.length(); while (Z > 0) { Z -= 1; Y = Y + X.charAt(Z); } return Y.trim(); }',
    "boolean NAME(int X) { if (X < 2) { return false; } int Y = 2; do { if (X % Y == 0) { return X == Y; } Y++; } while (Y * Y <= X); return true; }",
    "double NAME(double[][] X) { double Y = 1.5; for (double[] Z : X) { Y = Math.max(Y, Z[0] / (Z[1] - 3)); System.out.println(-Y); } return Y * Y; }",
    'int NAME(String X) { try { return Integer.parseInt(X.strip()) << 4; } catch (Exception Y) { throw new Error("no" + Y.getMessage(), Y); } }',
    "long NAME(long X, long Y) { switch ((int) X) { case 7: return Y; case 8: return ~Y; default: return X > Y ? NAME(X - Y, Y) : NAME(Y, X ^ 9); } }",
  ],
  python: [
    "def NAME(X):\n    Y = 0\n    for Z in range(len(X)):\n        if X[Z] % 2 == 0 and X[Z] > Y:\n            Y = X[Z]\n    return Y",
    "def NAME(X):\n    Y = ''\n    Z = len(X)\n    while Z > 0:\n        Z -= 1\n        Y = Y + X[Z].upper()\n    return Y.strip()",
    "def NAME(X):\n    if X < 2:\n        return False\n    Y = [Z for Z in range(2, X) if not X % Z]\n    print(Y, X * X)\n    return len(Y) == 0",
    "def NAME(X):\n    Y = {}\n    with open(X) as Z:\n        Y.update({k: v / 3 for k, v in map(str.split, Z)})\n    return sorted(Y, key=lambda k: -Y[k])",
    "def NAME(X):\n    try:\n        return int(X.strip()[1:]) << 4\n    except (ValueError, TypeError) as Y:\n        raise Exception('no' + str(Y)) from Y",
    "def NAME(X, Y):\n    assert X is not None\n    yield (Y, X)\n    yield from NAME(X - Y, Y) if X > Y else NAME(Y, X ^ 9)\n    del X[7], Y[8]",
  ],
  ruby: [
    "def NAME(X)\n  Y = 0\n  X.each do |Z|\n    if Z % 2 == 0 && Z > Y\n      Y = Z\n    end\n  end\n  return Y\nend",
    "def NAME(X)\n  Y = ''\n  Z = X.length\n  while Z > 0\n    Z -= 1\n    Y = Y + X[Z].upcase\n  end\n  Y.strip\nend",
    "def NAME(X)\n  return false if X < 2\n  Y = (2...X).select { |Z| (X % Z).zero? }\n  puts Y, X * X\n  Y.size == 0\nend",
    "def NAME(X)\n  Y = { a: 3, b: [4, 5] }\n  Y[:c] ||= X / 3.5 unless X.nil?\n  until Y.empty? do Y.shift end\n  -X\nend",
    "def NAME(X)\n  Integer(X[1..]) << 4\nrescue ArgumentError, TypeError => Y\n  raise Error.new('no' + Y.to_s)\nensure\n  @n = !@n\nend",
    "def NAME(X, Y)\n  case X\n  when 7 then yield Y\n  when 8 then ~Y\n  else X > Y ? NAME(X - Y, Y) : NAME(Y, X ^ 9)\n  end\nend",
  ],
  c: [
    "int NAME(int *X, int n) { int Y = 0; for (int Z = 0; Z < n; Z++) { if (X[Z] % 2 == 0 && X[Z] > Y) { Y = X[Z]; } } return Y; }",
    "char *NAME(char *X) { char *Y = malloc(80); int Z = strlen(X); while (Z > 0) { Z -= 1; *Y++ = X[Z]; } return Y; }",
    "int NAME(int X) { if (X < 2) { return 0; } int Y = 2; do { if (X % Y == 0) { return X == Y; } Y++; } while (Y * Y <= X); return 1; }",
    'double NAME(struct p *X) { double Y = 1.5; Y = fmax(Y, X->a / (X->next->b - 3)); printf("%f", -Y); return Y * sizeof(*X); }',
    'void NAME(FILE *X) { long Y; again: if (!fscanf(X, "%ld", &Y) || Y << 4) goto again; else fputs("no", stderr); exit(Y | 6); }',
    "long NAME(long X, long Y) { switch ((int) X) { case 7: return Y; case 8: return ~Y; default: return X > Y ? NAME(X - Y, Y) : NAME(Y, X ^ 9); } }",
  ],
};

export const FILES = { java: "Main.java", python: "main.py", ruby: "main.rb", c: "main.c" };

export function program(language, parts, { names = ["f", "a", "b", "i"], comment = "" } = {}) {
  const [name, X, Y, Z] = names;
  const functions = parts.map((part) =>
    BODIES[language][part].replace(/\b(NAME|X|Y|Z)\b/g, (word) => ({ NAME: name + part, X, Y, Z })[word]),
  );
  const braces = language === "java" || language === "c";
  const note = comment && `${braces ? "//" : "#"} ${comment}\n`;
  const text = functions.map((each) => `${note}${braces ? each.replace(/([;{}]) /g, "$1\n") : each}\n`).join("\n");
  return language === "java" ? `class Main {\n${text}}\n` : text;
}

export const DISGUISE = {
  names: ["work", "given", "total", "at"],
  comment: "<script>window.ran=1</script> My own work.",
};
