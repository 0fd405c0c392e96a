import { Argument, Command, Option } from "commander";
import { wholeNumber } from "../../bin/options.ts";
import { messageOf } from "../../graders/model/errors.ts";
import { compareFolder, type Options } from "./compare.ts";
import { hasCost, report } from "./report.ts";
import { PLAIN_TOOLCHAINS } from "./toolchains.ts";

await new Command("npm run compare --")
  .description("Compare Goldstar with the plain toolchain on each program in a folder. docs/testing.md has the method.")
  .addArgument(new Argument("<language>").choices(Object.keys(PLAIN_TOOLCHAINS)))
  .argument("<folder>", "each file or folder in it is one program")
  .option("--log <file>", "where progress is kept (default: <folder>.jsonl)")
  .addOption(
    new Option("--again <which>", "grade these again, and keep what the plain toolchain did").choices([
      "disagreements",
      "all",
    ]),
  )
  .option("--only <text>", "only the programs whose names contain this")
  .option("--grade-with <folder>", "let Goldstar use the tools in this folder, against the default plain toolchain")
  .option("--jobs <number>", "how many at a time", wholeNumber, 1)
  .action(async (language: string, folder: string, options: Options) => {
    try {
      const records = await compareFolder(language, folder, options, (line) => console.error(line));
      console.log(report(records));
      process.exitCode = records.some(hasCost) ? 1 : 0;
    } catch (error) {
      console.error(messageOf(error));
      process.exitCode = 2;
    }
  })
  .parseAsync();
