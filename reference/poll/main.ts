import { createInterface } from "node:readline/promises";
import { tally, winner } from "./poll";

async function main(): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const ballots: string[] = [];
  for (let ballot; (ballot = await terminal.question("Vote: ")); ) ballots.push(ballot);
  terminal.close();
  const name = winner(tally(ballots));
  console.log(name === undefined ? "No winner" : `Winner: ${name}`);
}

main();
