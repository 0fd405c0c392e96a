// When all the input is there at once, readline drops each line that comes while no question is open. At a terminal
// nobody types that fast. So here an interface gets a line only when it wants one, and the rest is kept for the next.
const { readFileSync } = require("node:fs");
const readline = require("node:readline");
const { Readable } = require("node:stream");
const launcher = require("./launch.cjs");

const { setImmediate } = globalThis;
let lines;
let taken = 0;

function typedInput() {
  const input = new Readable({ read() {} });
  let [questions, isDue, isOver] = [0, false, false];

  function end() {
    if (isOver) return;
    isOver = true;
    launcher.streams.typed = input;
    input.push(null);
  }

  function attach(reader) {
    const type = () => {
      isDue = false;
      if (isOver || (questions === 0 && reader.listenerCount("line") === 0)) return;
      lines ??= readFileSync(0, "latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];
      if (taken === lines.length) return end();
      questions = 0;
      // A last line with no end would never answer a question.
      input.push(lines[taken++].replace(/\n?$/, "\n"), "latin1");
      soon();
    };
    const soon = () => {
      if (!isDue) setImmediate(type);
      isDue = true;
    };
    const { question } = reader;
    const asked = (ask) =>
      function (...args) {
        questions++;
        soon();
        return ask.apply(this, args);
      };
    const promisified = Symbol.for("nodejs.util.promisify.custom");
    reader.question = Object.assign(
      asked(question),
      question[promisified] && { [promisified]: asked(question[promisified]) },
    );
    reader.on("newListener", soon);
    reader.once("close", () => {
      isOver = true;
      process.off("beforeExit", end);
    });
    process.once("beforeExit", end);
    return reader;
  }

  return { input, attach };
}

for (const api of [readline, readline.promises]) {
  const { createInterface } = api;
  api.createInterface = (first, ...rest) => {
    const isOptions = first?.input !== undefined;
    if ((isOptions ? first.input : first) !== process.stdin) return createInterface(first, ...rest);
    const { input, attach } = typedInput();
    return attach(createInterface(isOptions ? { ...first, input } : input, ...rest));
  };
}
