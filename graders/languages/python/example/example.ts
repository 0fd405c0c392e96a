import type { Example } from "../../parts.ts";
import { draftFromNotebook } from "../notebook/draft.ts";

const notebook: Example = {
  folder: "notebook/",
  file: "tickets.ipynb",
  inputs: ["ages.txt", "other-ages.txt"],
  starterInputs: ["ages.txt"],
  samples: {
    "off-by-one": ["< 18", "<= 18"],
    "other-way": ["ticket_price(age) for age in ages", "map(ticket_price, ages)"],
  },
};

export const example: Example = {
  file: "tickets.py",
  function: "ticket_price",
  settings: [
    "definitions-only: true # probes load the functions, and not the program around them",
    "setup: from tickets import ticket_price",
  ],
  show: (age) => `show(ticket_price(${age}), "ticket_price(${age})")`,
  structure: '{ members: ["ticket_price(age)"] }',
  notebook,
  draft: draftFromNotebook,
  starts: /\bmain\s*\(|__main__/,
  impliedParents: ["object", "BaseException", "Enum"],
};
