// Answers the requests of compiler.ts. Each is a line of JSON, about the files that are then in the work folder.
const { createInterface } = require("node:readline");

createInterface({ input: process.stdin }).on("line", (line) => {
  const orders = JSON.parse(line);
  const answer = Buffer.from(JSON.stringify(require(`./${orders.job}.cjs`)(orders)));
  const length = Buffer.alloc(4);
  length.writeInt32BE(answer.length);
  process.stdout.write(Buffer.concat([length, answer]));
});
