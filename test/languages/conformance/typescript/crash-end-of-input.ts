import { createInterface } from "node:readline/promises";

console.log(await createInterface({ input: process.stdin }).question(""));
