const kept = Array.from({ length: 100 }, (_, n) => new Array(500_000).fill(n));
console.log(kept.length);
