import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { assetPath } from "../files/installation.ts";

/** The files of a new assignment, by their paths in the course. */
export type Draft = ReadonlyMap<string, string | Uint8Array>;

interface Example {
  readonly file: string;
  readonly function: string;
  /** Lines for the top of the spec. */
  readonly settings: string;
  readonly show: (age: string) => string;
  readonly structure: string;
}

const EXAMPLES: Readonly<Record<string, Example>> = {
  java: {
    file: "Tickets.java",
    function: "ticketPrice",
    settings: "",
    show: (age) => `show(Tickets.ticketPrice(${age}), "ticketPrice(${age})");`,
    structure: '{ type: Tickets, members: ["static int ticketPrice(int)"] }',
  },
  ruby: {
    file: "tickets.rb",
    function: "ticket_price",
    settings:
      '\ndefinitions-only: true # probes load the functions, and not the program around them\nsetup: require_relative "tickets"',
    show: (age) => `show ticket_price(${age}), "ticket_price(${age})"`,
    structure: '{ members: ["ticket_price(age)"] }',
  },
  python: {
    file: "tickets.py",
    function: "ticket_price",
    settings:
      "\ndefinitions-only: true # probes load the functions, and not the program around them\nsetup: from tickets import ticket_price",
    show: (age) => `show(ticket_price(${age}), "ticket_price(${age})")`,
    structure: '{ members: ["ticket_price(age)"] }',
  },
  c: {
    file: "tickets.c",
    function: "ticket_price",
    settings: "",
    show: (age) => `show(ticket_price(${age}), "ticket_price(${age})");`,
    structure: '{ members: ["int ticket_price(int)"] }',
  },
};

export const EXAMPLE_LANGUAGES: readonly string[] = Object.keys(EXAMPLES);

/** A whole small assignment, which passes its own audit. */
export function exampleDraft(id: string, language: string): Draft {
  const example = EXAMPLES[language] as Example;
  const { file } = example;
  const words = {
    ID: id,
    LANGUAGE: language,
    FILE: file,
    FUNCTION: example.function,
    SETTINGS: example.settings,
    STRUCTURE: example.structure,
  };
  const filled = (name: string): string =>
    template(name)
      .replace(/%PROBE ([\d ]+)%/g, (_, ages: string) =>
        ages
          .split(" ")
          .map((age) => `\n          ${example.show(age)}`)
          .join(""),
      )
      .replace(/%([A-Z]+)%/g, (_, word: keyof typeof words) => words[word]);
  const solution = template(`${language}/${file}`);
  return new Map([
    [`specs/${id}.yaml`, filled("spec.template")],
    [`reference/${id}/${file}`, solution],
    [`fixtures/${id}/handout.md`, filled("handout.md")],
    [`fixtures/${id}/starter/${file}`, template(`${language}/starter${extname(file)}`)],
    [`fixtures/${id}/submissions/off-by-one/${file}`, solution.replace("< 18", "<= 18")],
    [`fixtures/${id}/submissions/other-prompt/${file}`, solution.replace("Age: ", "What is your age? ")],
    [`fixtures/${id}/expected.yaml`, filled("expected.yaml")],
  ]);
}

function template(name: string): string {
  return readFileSync(assetPath(`authoring/templates/${name}`), "utf8");
}
