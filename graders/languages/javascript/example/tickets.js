const { createInterface } = require("node:readline/promises");

function ticketPrice(age) {
  return age < 18 ? 5 : 9;
}

async function main() {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const age = await terminal.question("Age: ").finally(() => terminal.close());
  console.log("Price:", ticketPrice(Number(age)));
}

main();
