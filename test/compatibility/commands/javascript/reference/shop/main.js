const prices = { ...require("./dist/drinks.js"), ...require("./food.json") };
console.log(prices[require("fs").readFileSync(0, "utf8").trim()]);
