import { createInterface } from "node:readline/promises";

const terminal = createInterface({ input: process.stdin, output: process.stdout });
for (let name; (name = await terminal.question("Name? ")) !== "stop"; ) console.log(`Hi ${name}`);
terminal.close();
