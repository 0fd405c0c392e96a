require("node:fs").appendFileSync("out.txt", process.argv.slice(2).join("|"));
console.error("done");
process.exit(3);
