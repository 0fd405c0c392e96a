import { describe, expect, test } from "vitest";
import { lexiconOf, sightings } from "../../graders/scripts/scramble/letters.ts";
import { toneOf } from "../../graders/scripts/scramble/tone.ts";
import { absolutePathIn, ownList, staffList } from "../../graders/scripts/scramble/word-list.ts";
import { sentencesOf } from "../../graders/scripts/scramble/wording.ts";

const words = lexiconOf(["marigolds", "kiwi"]);

describe("finding a word on the screen", () => {
  test.each([
    "Scrambled word: dlogirams",
    "d l o g i r a m s",
    '["d", "l", "o", "g", "\\n", "i", "r", "a", "m", "s"]',
    "dlogi\nrams\n",
    "Unscrambledlogirams? ",
  ])("its letters are found in %j", (text) => {
    expect(sightings(text, words)).toMatchObject([{ word: "marigolds", shown: "dlogirams" }]);
  });

  test("a word that lost a letter, and a short word inside another, are not found", () => {
    expect(sightings("dlogiram, from Wikipedia", words)).toEqual([]);
  });
});

describe("the tone of a reply", () => {
  const tone = (text) => toneOf(sentencesOf(text, words));

  test.each([
    "That is correct!",
    "Not bad at all",
    "Excellent you got it",
    "You got it. Again (yes/no)?",
    "¡Correcto!",
    "🎉",
    "Yay",
    "Corect!",
  ])("%j is praise", (text) => expect(tone(text)).toBeGreaterThan(0));

  test.each([
    "Sorry, that's not correct.",
    "Incorrect",
    "Inncorrect",
    "That isn’t quite right",
    "Nice try",
    "No es correcto",
  ])("%j is a refusal", (text) => expect(tone(text)).toBeLessThan(0));

  test("unknown wording has none", () => {
    expect(tone("Kapow! Continue? (Y/N)")).toBe(0);
  });
});

describe("the grader's word list", () => {
  const listFor = (text, code = "") => staffList({ "w.txt": text, "words.rb": code }).files["w.txt"];

  test("it keeps a count header true, and the list's capitals", () => {
    expect(listFor("2\nOAK\nELM\n")).toMatch(/^8\n([A-Z]{9,}\n){8}$/);
  });

  test("it keeps the number of words a line, their separator, and a missing final newline", () => {
    expect(listFor("oak, elm\nash, fir")).toMatch(/^(\w+, \w+\n){3}\w+, \w+$/);
  });

  test("it has CRLF only for a game that spells it out", () => {
    expect(listFor("oak\r\nelm\r\n")).not.toContain("\r");
    expect(listFor("oak\r\nelm\r\n", 'text.split("\\r\\n")')).toMatch(/^(\w+\r\n){8}$/);
  });

  test("a longer list keeps its length, and no two of its words share their letters", () => {
    expect(lexiconOf(staffList({ "w.txt": "oak\n".repeat(140) }).words).size).toBe(140);
  });

  test("a layout that is not understood is left alone, and its own words are used", () => {
    const files = { "w.txt": "oak: a tree.\n", "words.rb": "LIST = %w[elm ash]" };
    expect(staffList(files).files).toEqual({});
    expect(ownList(files).words).toEqual(["oak", "tree", "elm", "ash"]);
  });

  test("a file that the code spells with other capitals is there under that spelling too", () => {
    const files = { "scramble.rb": 'require_relative "Words"', "words.rb": 'File.read("W.txt")', "w.txt": "oak\n" };
    expect(ownList(files).files).toEqual({ "Words.rb": files["words.rb"], "W.txt": "oak\n" });
    const laid = staffList(files).files;
    expect([laid["Words.rb"], laid["W.txt"]]).toEqual([files["words.rb"], laid["w.txt"]]);
  });

  test("an absolute path is named, unless it is in a comment or is added to a folder", () => {
    expect(absolutePathIn({ "a.rb": '__dir__ + "/w.txt"' })).toBeUndefined();
    expect(absolutePathIn({ "a.rb": 'load("C:/hw/w.txt")' })).toBe("C:/hw/w.txt");
    expect(absolutePathIn({ "a.rb": '# load("/hw/w.txt")' })).toBeUndefined();
  });
});
