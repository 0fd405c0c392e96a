import type { Example } from "../../parts.ts";

export const example: Example = {
  file: "tickets.rb",
  function: "ticket_price",
  settings: [
    "definitions-only: true # probes load the functions, and not the program around them",
    'setup: require_relative "tickets"',
  ],
  show: (age) => `show ticket_price(${age}), "ticket_price(${age})"`,
  structure: '{ members: ["ticket_price(age)"] }',
  starts: /\bmain\s*\(|__FILE__/,
  impliedParents: ["Object"],
};
