import type { Assignment } from "../model/assignment.ts";
import { template } from "./programs.ts";
import { aptCommands, javaRelease, provisionOf, withWords } from "./provision.ts";

export function githubWorkflow(assignment: Assignment): Buffer {
  const { java, python, ruby, pip, gems, apt } = provisionOf(assignment);
  const commands = [
    ...(apt.length > 0 ? ["sudo apt-get update"] : []),
    ...withWords("sudo apt-get install -y --no-install-recommends", apt),
    ...withWords("python -m pip install", pip),
    ...withWords("gem install --no-document", gems),
  ];
  const steps = [
    java !== undefined &&
      action("actions/setup-java@v5", { distribution: "temurin", "java-version": String(javaRelease(java, 17)) }),
    python !== undefined && action("actions/setup-python@v6", { "python-version": `>=${python || "3.10"}` }),
    ruby !== undefined && action("ruby/setup-ruby@v1", { "ruby-version": ruby.includes(".") ? ruby : "3.3" }),
    commands.length > 0 &&
      ["- name: Install the tools", "  run: |", ...commands.map((line) => `    ${line}`)].join("\n"),
  ];
  return template("github.yml.in", { steps: steps.filter((step) => step !== false).join("\n") });
}

export function gitlabPipeline(assignment: Assignment): Buffer {
  // Debian 13 has no JDK older than 21.
  const commands = aptCommands(provisionOf(assignment), 21);
  const lines = commands.length === 0 ? [] : ["apt-get update", ...commands];
  return template("gitlab.yml.in", { install: lines.map((line) => `- ${JSON.stringify(line)}`).join("\n") });
}

function action(name: string, inputs: Readonly<Record<string, string>>): string {
  const lines = Object.entries(inputs).map(([key, value]) => `    ${key}: ${JSON.stringify(value)}`);
  return [`- uses: ${name}`, "  with:", ...lines].join("\n");
}
