// Runs when a grader has died with boxes open, at a level without namespaces: it ends their processes, and gives back
// the permissions that were taken away. Arguments: the folder of boxes, and a `PendingCleanup` as JSON.
import { chmodSync, readdirSync, readFileSync } from "node:fs";

const [boxes, pending] = process.argv.slice(2);
const { groups = [], uids = [], modes = [] } = JSON.parse(pending || "{}");

for (const group of groups) attempt(() => process.kill(-group, "SIGKILL"));
for (let round = 0, left = survivors(); left.length > 0 && round < 1000; round++, left = survivors()) {
  for (const pid of left) attempt(() => process.kill(pid, "SIGKILL"));
}
for (const [path, mode] of modes) attempt(() => chmodSync(path, mode));

function survivors() {
  const pids = (attempt(() => readdirSync("/proc")) ?? []).map(Number).filter(Number.isInteger);
  return pids.filter((pid) => attempt(() => belongs(pid)));
}

function belongs(pid) {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  if (/^State:\s+Z/m.test(status) && /^Threads:\s+1$/m.test(status)) return false;
  if (uids.includes(Number(/^Uid:\s+(\d+)/m.exec(status)?.[1]))) return true;
  if (groups.includes(Number(/^NSsid:\s+(\d+)/m.exec(status)?.[1]))) return true;
  return readFileSync(`/proc/${pid}/environ`, "utf8").includes(`=${boxes}/`);
}

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
