import type { Diagnosis } from "../graders/grading/doctor.ts";
import type { SandboxLevel } from "../graders/model/data.ts";

const MEANING: Readonly<Record<SandboxLevel, string>> = {
  namespaces: "programs see only their own folder and the toolchain, and have no network",
  user: "each program runs as a user of its own; the network and files that anyone may read stay open",
  none: "limits only: fine for checking your own code, but `grade` needs --no-sandbox",
};

/** What `goldstar doctor` prints. */
export function describeDiagnosis({ goldstar, node, system, assignment, sandbox, tools, missing }: Diagnosis): string {
  const width = Math.max(...[...tools, ...missing].map(({ name }) => name.length), "namespaces".length);
  const versionWidth = Math.max(0, ...tools.map(({ version }) => version.length));
  const row = (mark: string, name: string, text: string): string => `  ${mark} ${name.padEnd(width)}  ${text}`;
  const trouble = (name: string, problem: string, fix: string): string[] => [
    row("✗", name, problem),
    row(" ", "", `Fix: ${fix}`),
  ];
  const lines = [
    `Goldstar ${goldstar}, Node ${node}, ${system}`,
    "",
    "Sandbox",
    ...sandbox.unavailable.flatMap(({ level, problem, fix }) => trouble(level, problem, fix)),
    row(sandbox.level === "none" ? "!" : "✓", sandbox.level, MEANING[sandbox.level]),
    "",
    assignment === undefined ? "Tools" : `Tools for ${assignment}`,
    ...tools.map(({ name, version, path }) => row("✓", name, `${version.padEnd(versionWidth)}  ${path}`)),
    ...missing.flatMap(({ name, problem, fix }) => trouble(name, problem, fix)),
    ...(tools.length + missing.length === 0 ? ["  It needs none."] : []),
    "",
    conclusion(assignment, missing.length === 0),
  ];
  return `${lines.join("\n")}\n`;
}

function conclusion(assignment: string | undefined, complete: boolean): string {
  if (assignment !== undefined) {
    return complete ? `All that ${assignment} needs is here.` : `Some checks of ${assignment} cannot run here yet.`;
  }
  return complete
    ? "All the usual tools are here."
    : "You need only the tools that your assignment uses. `goldstar doctor <assignment>` lists them.";
}
