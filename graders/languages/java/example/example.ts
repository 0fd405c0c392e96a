import type { Example } from "../../parts.ts";

export const example: Example = {
  file: "Tickets.java",
  function: "ticketPrice",
  show: (age) => `show(Tickets.ticketPrice(${age}), "ticketPrice(${age})");`,
  structure: '{ type: Tickets, members: ["static int ticketPrice(int)"] }',
  starts: /\bmain\s*\(/,
  impliedParents: ["Object", "Serializable", "Throwable", "Enum", "Record", "Constable"],
  statesVisibility: true,
};
