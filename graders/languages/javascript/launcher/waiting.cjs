// Says how much input has been consumed when the program waits for more, for systems that cannot see a process block.
const fs = require("node:fs");
const launcher = require("./launch.cjs");

const signal = launcher.channel("waiting");
let readDirectly = 0;
let last;

function waits() {
  const consumed = readDirectly + (launcher.streams.stdin?.bytesRead ?? 0);
  if (consumed !== last) signal(consumed);
  last = consumed;
}

const { readSync } = fs;
fs.readSync = (descriptor, ...rest) => {
  if (descriptor === 0) waits();
  const count = readSync(descriptor, ...rest);
  if (descriptor === 0) readDirectly += count;
  return count;
};

// This runs only between the program's own callbacks. With no timer or request open, only input can wake it.
setInterval(() => {
  const { stdin } = launcher.streams;
  const isIdle = process.getActiveResourcesInfo().every((name) => name === "PipeWrap");
  if (isIdle && stdin?._handle?.reading && stdin.readableLength === 0) waits();
}, 5).unref();
