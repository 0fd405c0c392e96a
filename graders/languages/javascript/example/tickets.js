const readline = require("node:readline");

function ticketPrice(age) {
  return age < 18 ? 5 : 9;
}

const terminal = readline.createInterface({ input: process.stdin, output: process.stdout });
terminal.question("Age: ", (age) => {
  console.log("Price:", ticketPrice(Number(age)));
  terminal.close();
});
