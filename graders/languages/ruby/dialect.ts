import type { Dialect } from "../interpreted/dialect.ts";

export const dialect: Dialect = {
  folder: "ruby",
  messages: {
    mainGuard: "if __FILE__ == $0",
    topLevel: /^<top \(required\)>$/,
    outOfMemory: /\[FATAL\] failed to allocate memory|\(NoMemoryError\)$/m,
    badFirstLine: /^.*(no Ruby script found|invalid switch in shebang)/,
    tracePrefix: "\tfrom ",
  },
  // The student's file is Ruby's own main script on both routes, so $0, DATA and at_exit need no imitation.
  invoke({ task: { entry }, operands, plain, talking, toolchain }) {
    const defersGems = !plain && entry.kind !== "suite" && toolchain.packages.length === 0;
    const script = entry.kind === "main" ? [] : [`${entry.kind}.rb`];
    return {
      args: [
        ...(defersGems ? ["--disable-gems"] : []),
        "-EUTF-8",
        "-I../support/lib",
        "-r../support/launch.rb",
        ...toolchain.flags,
        "--",
        ...script.map((name) => `../support/${name}`),
        ...operands,
      ],
      helpers: [
        "launch.rb",
        "values.rb",
        "errors.rb",
        ...script,
        ...(defersGems ? ["gems.rb"] : []),
        ...(entry.kind === "suite" ? ["tests.rb"] : []),
      ],
      ...(talking && { env: { GOLDSTAR_TALKING: "1" } }),
    };
  },
  // Only the real `gets` can set its caller's $_.
  unhookable: /\$_\b|\$LAST_READ_LINE|\bprint[ \t]*(;|$|if\b|unless\b)/m,
};
