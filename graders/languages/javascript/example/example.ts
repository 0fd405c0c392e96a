import type { Example } from "../../parts.ts";

export const example: Example = {
  file: "tickets.js",
  function: "ticketPrice",
  settings: ["definitions-only: true # probes load the functions, and not the program around them"],
  show: (age) => `show(ticketPrice(${age}), "ticketPrice(${age})");`,
  structure: '{ members: ["ticketPrice(age)"] }',
  starts: /\bmain\s*\(|require\.main|process\.(stdin|argv)/,
};
