import type { Example } from "../../parts.ts";

export const example: Example = {
  file: "tickets.py",
  function: "ticket_price",
  settings: [
    "definitions-only: true # probes load the functions, and not the program around them",
    "setup: from tickets import ticket_price",
  ],
  show: (age) => `show(ticket_price(${age}), "ticket_price(${age})")`,
  structure: '{ members: ["ticket_price(age)"] }',
  starts: /\bmain\s*\(|__main__/,
  impliedParents: ["object", "BaseException", "Enum"],
};
