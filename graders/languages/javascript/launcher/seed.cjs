// Math.random has no seed of its own. This generator, SplitMix32, gives the same numbers on every version of Node.
const { imul } = Math;
let state = require("./launch.cjs").orders.seed | 0;

function next() {
  state = (state + 0x9e3779b9) | 0;
  let bits = imul(state ^ (state >>> 16), 0x21f0aaad);
  bits = imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

Math.random = function random() {
  return ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
};
