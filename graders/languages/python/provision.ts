import { withWords } from "../../files/shell.ts";
import type { Provisioner } from "../parts.ts";
import { DISTRIBUTIONS } from "./modules.ts";

export const provision: Provisioner = ({ names, packages, version }, machine) => {
  const pip = [...names.filter((name) => name === "pytest"), ...packages].map((name) => DISTRIBUTIONS[name] ?? name);
  if (machine === "github") {
    return {
      action: { uses: "actions/setup-python@v6", with: { "python-version": `>=${version ?? "3.10"}` } },
      commands: withWords("python -m pip install", pip),
    };
  }
  return {
    apt: ["python3", ...(pip.length > 0 ? ["python3-pip"] : [])],
    commands: withWords("PIP_BREAK_SYSTEM_PACKAGES=1 /usr/bin/python3 -m pip install", pip),
  };
};
