import { createInterface } from "node:readline";

export function ticketPrice(age: number): number {
  return age < 18 ? 5 : 9;
}

const terminal = createInterface({ input: process.stdin, output: process.stdout });
terminal.question("Age: ", (age) => {
  console.log("Price:", ticketPrice(Number(age)));
  terminal.close();
});
