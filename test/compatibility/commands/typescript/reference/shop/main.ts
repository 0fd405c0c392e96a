const item: string = require("fs").readFileSync(0, "utf8").trim();
console.log({ ...require("./build/drinks.js"), ...require("./food.json") }[item]);
