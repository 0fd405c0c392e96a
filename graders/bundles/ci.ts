import { withWords } from "../files/shell.ts";
import type { Provision } from "../languages/parts.ts";
import type { Assignment } from "../model/assignment.ts";
import { template } from "./programs.ts";
import { aptCommands, provisionsFor } from "./provision.ts";

export async function githubWorkflow(assignment: Assignment): Promise<Buffer> {
  const { actions, apt, commands: own } = await provisionsFor(assignment, "github");
  const commands = [
    ...(apt.length > 0 ? ["sudo apt-get update"] : []),
    ...withWords("sudo apt-get install -y --no-install-recommends", apt),
    ...own,
  ];
  const steps = [
    ...actions.map(stepOf),
    commands.length > 0 &&
      ["- name: Install the tools", "  run: |", ...commands.map((line) => `    ${line}`)].join("\n"),
  ];
  return template("github.yml.in", { steps: steps.filter((step) => step !== false).join("\n") });
}

export async function gitlabPipeline(assignment: Assignment): Promise<Buffer> {
  const commands = await aptCommands(assignment, "debian-13");
  const lines = commands.length === 0 ? [] : ["apt-get update", ...commands];
  return template("gitlab.yml.in", { install: lines.map((line) => `- ${JSON.stringify(line)}`).join("\n") });
}

function stepOf({ uses, with: inputs }: NonNullable<Provision["action"]>): string {
  const lines = Object.entries(inputs).map(([key, value]) => `    ${key}: ${JSON.stringify(value)}`);
  return [`- uses: ${uses}`, "  with:", ...lines].join("\n");
}
