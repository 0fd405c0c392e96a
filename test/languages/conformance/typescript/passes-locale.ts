const line = require("node:fs").readFileSync(0, "utf8").trim();
console.log(`${(1.5).toLocaleString()} café ${line.length}`);
