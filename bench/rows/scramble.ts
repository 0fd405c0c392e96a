import { grade, makeClass } from "../class.ts";
import { run, secondsOf } from "../measure.ts";
import { duration, type Row, times } from "../row.ts";

export const scramble: Row = async (setting) => {
  const { seconds, rubyLaunches } = await grade(makeClass(".", "scramble", setting), setting);
  if (rubyLaunches < setting.students) throw new Error(`Only ${rubyLaunches} launches of ruby were seen.`);
  // xargs starts a process more cheaply than Node does, and fails if any of them fails.
  const input = "0\n".repeat(rubyLaunches);
  const bare = await secondsOf(() => run("xargs", ["-P", String(setting.jobs), "-n", "1", "ruby", "-e"], { input }));
  return [
    {
      work: `${setting.students} \`scramble\` submissions`,
      ours: duration(seconds),
      theirs: `${rubyLaunches} launches of \`ruby -e 0\`: ${duration(bare)}`,
      figure: `${times(seconds / bare)} the time`,
      target: "within 1.5 times",
      holds: seconds / bare <= 1.5,
    },
  ];
};
