import { createInterface } from "node:readline/promises";

export function ticketPrice(age: number): number {
  return age < 18 ? 5 : 9;
}

async function main(): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const age = await terminal.question("Age: ").finally(() => terminal.close());
  console.log("Price:", ticketPrice(Number(age)));
}

main();
