import type { Example } from "../../parts.ts";

export const example: Example = {
  file: "tickets.cpp",
  function: "ticket_price",
  show: (age) => `show(ticket_price(${age}), "ticket_price(${age})");`,
  structure: '{ members: ["int ticket_price(int)"] }',
  starts: /\bmain\s*\(/,
  statesVisibility: true,
};
