function tally(words) {
  const counts = new Map();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

if (require.main === module) {
  const words = require("node:fs").readFileSync(0, "utf8").match(/\S+/g) ?? [];
  for (const [word, count] of tally(words)) console.log(word, count);
}
