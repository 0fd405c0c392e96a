// A grader in a process of its own, so that a test can run it as another user, or kill it. See harness.ts.
import { openSandbox } from "../../graders/sandbox/open.ts";

const { options, scenario, data } = JSON.parse(process.argv[2]);
const LIMITS = { time: 20_000, memory: 512 * 2 ** 20, output: 2 ** 20, processes: 32, disk: 4 * 2 ** 20, files: 100 };
const tree = (files = {}) => new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));
const texts = (files) => Object.fromEntries([...files].map(([path, bytes]) => [path, bytes.toString()]));

const sandbox = await openSandbox({ jobs: 1, secret: [], ...options });

/** A command given as text is run by the shell. */
function start(command, { input = "", files, support, limits, ...rest } = {}) {
  return sandbox.start({
    command: typeof command === "string" ? ["/bin/sh", "-c", command] : command,
    input: input === "pipe" ? input : Buffer.from(input),
    files: tree(files),
    support: tree(support),
    limits: { ...LIMITS, ...limits },
    readable: [],
    ...rest,
  });
}

async function run(command, launch) {
  const program = await start(command, launch);
  await program.wait("end");
  const { stdout, stderr } = program.take();
  const ran = { stdout: `${stdout}`, stderr: `${stderr}`, written: texts(program.written()), time: program.cpuTime() };
  const ending = await program.stop();
  await program.dispose();
  return { ...ran, ending };
}

/** The opening and the reply to each line, each with what ended the wait for it. */
async function talk(command, lines, launch) {
  const program = await start(command, { ...launch, input: "pipe" });
  const replies = [];
  for (const line of [undefined, ...lines]) {
    if (line !== undefined) program.write(Buffer.from(`${line}\n`));
    const reached = await program.wait("input");
    replies.push(`${reached}:${program.take().stdout}`);
  }
  await program.dispose();
  return replies;
}

try {
  const play = new Function(`return ${scenario}`)();
  console.log(JSON.stringify((await play({ sandbox, start, run, talk, tree, texts, LIMITS }, data)) ?? null));
} finally {
  await sandbox.close();
}
