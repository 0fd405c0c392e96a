import type { Command } from "commander";
import type { InitOptions } from "../../graders/authoring/init.ts";

export function registerInit(program: Command): void {
  program
    .command("init")
    .description("start an assignment, in this folder's course or a new one")
    .argument("<id>", "its name, such as lab-3")
    .option("--language <name>", "what students write in; leave it out to see the choices", (name) =>
      name.toLowerCase(),
    )
    .option("--notebook", "students hand in a Jupyter notebook")
    .option("--from <solution>", "draft the file list and structure checks from this folder or file")
    .addHelpText(
      "after",
      "\nExamples:\n  goldstar init lab-3 --language <name>\n  goldstar init lab-4 --from solutions/lab4",
    )
    .action(async (id: string, options: InitOptions) => {
      const { written, unrecorded } = await (await import("../../graders/authoring/init.ts")).init(".", id, options);
      console.log(written.map((path) => `wrote ${path}`).join("\n"));
      if (unrecorded !== undefined) console.error(`\nThe goldens are not recorded yet. ${unrecorded}`);
      console.log(`
Next, make specs/${id}.yaml and reference/${id}/ your own. Then:
  goldstar golden ${id}${" ".repeat(id.length + 10)}  records the reference's answers
  goldstar check ${id} reference/${id}  grades one solution
  goldstar audit ${id}${" ".repeat(id.length + 11)}  finds bugs that would still earn full marks`);
    });
}
