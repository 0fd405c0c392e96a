import { toolsNeeded } from "../checks/tools.ts";
import { withWords } from "../files/shell.ts";
import type { HostedMachine, Provision } from "../languages/parts.ts";
import { KNOWN_PROGRAMS, sortTools } from "../languages/tools.ts";
import type { Assignment } from "../model/assignment.ts";
import { inEachLanguage } from "../model/in-language.ts";

const ALWAYS_THERE = ["node", "npm", "npx", "sh", "bash"];

export interface Provisions {
  readonly actions: readonly NonNullable<Provision["action"]>[];
  readonly apt: readonly string[];
  readonly commands: readonly string[];
}

/** What a fresh machine must be given, apart from Node, to run an assignment's checks. */
export async function provisionsFor(assignment: Assignment, machine: HostedMachine): Promise<Provisions> {
  const sorted = inEachLanguage(assignment).map((one) => sortTools(toolsNeeded(one), one.toolchain));
  const [requests, others] = [sorted.flatMap((one) => [...one.requests]), sorted.flatMap((one) => one.others)];
  const byApt = (names: readonly string[]): Provision => ({
    apt: names
      .filter((name) => !ALWAYS_THERE.includes(name))
      .map((name) => KNOWN_PROGRAMS.get(name)?.packages?.["apt-get"] ?? name),
  });
  const own = requests.map(
    async ([{ tools }, request]) => (await tools.provision?.())?.(request, machine) ?? byApt(request.names),
  );
  const all = [...(await Promise.all(own)), byApt(others)];
  return {
    actions: [...new Map(all.flatMap(({ action }) => (action ? [[JSON.stringify(action), action]] : []))).values()],
    apt: [...new Set(all.flatMap(({ apt }) => apt ?? []))],
    commands: [...new Map(all.map(({ commands = [] }) => [commands.join("\n"), commands])).values()].flat(),
  };
}

/** Shell lines for root, which take everything from the system's own packages. */
export async function aptCommands(
  assignment: Assignment,
  machine: Exclude<HostedMachine, "github">,
): Promise<string[]> {
  const { apt, commands } = await provisionsFor(assignment, machine);
  return [...withWords("apt-get install -y --no-install-recommends", apt), ...commands];
}
