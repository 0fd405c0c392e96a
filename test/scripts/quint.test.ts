import { describe, expect, test } from "vitest";
import { withEmptyPuzzle, withWordList } from "../../graders/scripts/quint/java-source.ts";
import { cluePattern } from "../../graders/scripts/quint/judge-game.ts";
import { countsTries } from "../../graders/scripts/quint/judge-tries.ts";

describe("finding the count", () => {
  const verdict = (during, ending) => {
    const games = [3, 2, 4].map((tries) => ({
      turns: [],
      breakdown: null,
      secrets: ["SOLVE"],
      afterWin: [],
      endedOnWin: true,
      guesses: Array.from({ length: tries }, (_, index) =>
        index + 1 < tries
          ? { typed: "SALVE", clues: ["S.LVE"], wins: false, reply: during(index + 1, "S.LVE") }
          : { typed: "SOLVE", clues: ["SOLVE"], wins: true, reply: `${during(tries, "SOLVE")}${ending(tries)}` },
      ),
    }));
    return countsTries({ games }, null).reason ?? "passed";
  };
  const bare = (_, clue) => `${clue} `;
  const numbered = (n, clue) => `Clue ${n}: ${clue}\n`;
  const running = (n, clue) => `${clue}, tries so far: ${n}\n`;

  test.each([
    [bare, (n) => `Guessed the 5-letter word in ${n} tries`],
    [numbered, (n) => `Won at the ${["second", "third", "fourth"][n - 2]} go`],
    [running, () => "You found all 5 letters!"],
  ])("a right count is found among other numbers (%#)", (during, ending) => {
    expect(verdict(during, ending)).toBe("passed");
  });

  test("a numbered clue is not a count", () => {
    expect(verdict(numbered, () => "You win")).toBe("The game does not print the number of tries.");
  });

  test.each([
    [numbered, (n) => `${n - 1} tries`],
    [running, (n) => `Guessed in ${n + 1}`],
    [bare, () => "3 tries"],
    [bare, (n) => `Guessed in ${-n} tries`],
  ])("a wrong count is not saved by a right number elsewhere (%#)", (during, ending) => {
    expect(verdict(during, ending)).toBe("The number of tries is wrong.");
  });
});

test("a clue may be spread out, but its case counts", () => {
  expect("[s][.][L][V][E]").toMatch(cluePattern("s.LVE"));
  expect("S.LVE").not.toMatch(cluePattern("s.LVE"));
});

describe("a staff class", () => {
  test("it replaces only its namesake, whatever braces comments and literals hold", () => {
    const source = "package p;\n// class Puzzle {\nclass Puzzle { char c = '}'; }\nclass Quint { }";
    expect(withEmptyPuzzle({ "Quint.java": source })["Quint.java"]).toMatch(
      /^package p;\n\/\/ class Puzzle \{\nclass Puzzle \{[^']+\}\nclass Quint \{ \}$/,
    );
  });

  test("it joins the game's package when the student has none of that name", () => {
    const files = { "Quint.java": "package p;\nclass Quint { /* class WordList */ }" };
    expect(withWordList(files)["WordList.java"]).toMatch(/^package p;/);
  });
});
