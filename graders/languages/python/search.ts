import { assetPath } from "../../files/installation.ts";
import { managerHere } from "../../toolchains/install.ts";
import { interpreterSearch } from "../../toolchains/interpreter.ts";
import { onPath } from "../../toolchains/search.ts";
import type { ToolSearch } from "../../toolchains/tool.ts";
import programs from "./programs.json" with { type: "json" };

export const findPython: ToolSearch = interpreterSearch({
  title: "Python",
  names: ["python3", "python", "py"],
  facts: programs.python3,
  describe: () => ["-E", "-B", assetPath("languages/python/describe.py")],
  install: (program, name) =>
    program.startsWith("/usr/bin/") && onPath("apt-get").length > 0
      ? `sudo apt-get install python3-${name.toLowerCase()}`
      : `${program.includes(" ") ? `"${program}"` : program} -m pip install ${name}`,
  upgrade: (version) => (managerHere() === "brew" ? `brew install python@${version}` : `pyenv install ${version}`),
});
