import { assetPath } from "../../files/installation.ts";
import { interpreterSearch } from "../../toolchains/interpreter.ts";
import type { ToolSearch } from "../../toolchains/tool.ts";
import programs from "./programs.json" with { type: "json" };

export const findNode: ToolSearch = interpreterSearch({
  title: "Node.js",
  names: ["node"],
  facts: programs.node,
  describe: () => [assetPath("languages/javascript/describe.cjs")],
  install: (_program, name) => `npm install --global ${name}`,
  upgrade: (version) => `nvm install ${version}`,
});
