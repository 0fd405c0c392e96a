import { assetPath } from "../../files/installation.ts";
import { interpreterSearch } from "../../toolchains/interpreter.ts";
import type { ToolSearch } from "../../toolchains/tool.ts";
import programs from "./programs.json" with { type: "json" };

export const findRuby: ToolSearch = interpreterSearch({
  title: "Ruby",
  names: ["ruby"],
  facts: programs.ruby,
  describe: () => ["--disable-gems", assetPath("languages/ruby/describe.rb")],
  install: (_program, name) => `gem install ${name}`,
  upgrade: (version) => `rbenv install ${version}`,
});
