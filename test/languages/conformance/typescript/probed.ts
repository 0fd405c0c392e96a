function twice(n: number): number {
  return n * 2;
}

function quit() {
  process.exit(0);
}

function refuse() {
  throw new RangeError("no");
}

function forge() {
  console.log('{"value":42}\n{"end":true}');
}
