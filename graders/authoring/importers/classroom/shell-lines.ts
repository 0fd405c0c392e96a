import { shellWord } from "../../../files/shell.ts";
import { withLineFeeds } from "../../../files/text.ts";
import { KNOWN_PROGRAMS } from "../../../languages/tools.ts";
import type { Tree } from "../../../model/data.ts";
import { type Installs, obstacleIn } from "../installs.ts";
import { commandsIn, scriptOf, withCommands } from "../shell.ts";
import { isTestFile, textIn } from "./repository.ts";

/** What every sandbox has. */
const OF_THE_SYSTEM =
  /^(\[\[?|:|\.|awk|basename|bash|break|case|cat|cd|chmod|cmp|continue|cp|cut|date|diff|dirname|echo|egrep|esac|eval|exit|export|expr|false|find|for|grep|head|kill|ls|mkdir|mv|printf|pwd|read|rm|sed|seq|set|sh|sleep|sort|source|tail|tee|test|timeout|touch|tr|trap|true|ulimit|uniq|unset|wait|wc|which|xargs|yes|)$/;

/** Rewrites the tests' shell lines, and the scripts that they start, for a machine that installs nothing. */
export class ShellLines {
  /** The staff's files, with their scripts rewritten. */
  readonly staff: Map<string, Uint8Array>;
  readonly #installs: Installs;
  readonly #npmScripts: ReadonlyMap<string, string>;
  readonly #rewritten = new Map<string, string>();

  constructor(staff: Tree, installs: Installs, npmScripts: ReadonlyMap<string, string>) {
    this.staff = new Map(staff);
    this.#installs = installs;
    this.#npmScripts = npmScripts;
  }

  /** Empty if it only installed things. */
  rewrite(written: string, place: string): string {
    const line = withCommands(withLineFeeds(written).trim(), (command, text) => {
      const path = scriptOf(command) ?? "";
      // A script that only installs is itself an install.
      if (this.#script(path) === "") return "pip install";
      return this.#npmScript(command.words) ?? text;
    });
    const rest = withCommands(this.#installs.strip(line, place), (_, text) =>
      text
        .replace(/^sudo( -\w+)* /, "")
        .replace(/^((?:timeout \S+ )?)(python[\d.]*|py)(?= |$)/, "$1python3")
        .replace(/^py\.?test(?= |$)/, "python3 -m pytest"),
    );
    // Every file in the work folder can be started.
    return commandsIn(rest).every(({ program }) => program === "chmod") ? "" : rest;
  }

  obstacleIn(line: string): string | undefined {
    const scripts = commandsIn(line).flatMap((command) => scriptOf(command) ?? []);
    const absent = scripts.find((path) => /\.sh$/.test(path) && isTestFile(path) && !this.staff.has(path));
    return absent === undefined ? obstacleIn(this.withScripts(line)) : `its script ${absent} is not in the repository`;
  }

  /** The programs that the lines call, themselves or through a script or a Makefile. */
  toolsIn(lines: readonly string[]): string[] {
    const direct = lines
      .flatMap(commandsIn)
      .flatMap(({ words: [first = ""] }) => (/^[\w+.-]+$/.test(first) ? first : []));
    const scripts = lines.map((line) => this.withScripts(line)).join("\n");
    const makefiles = [...this.staff.keys()].filter((path) => direct.includes("make") && /makefile$/i.test(path));
    const words = [scripts, ...makefiles.map((path) => textIn(this.staff, path) ?? "")].join("\n").replace(/#.*/g, "");
    const indirect = words
      .split(/[\s=;|&()@]+/)
      .filter((word) => /^(python3|gcc|g\+\+|javac?|make|node|ruby)$/.test(word) && KNOWN_PROGRAMS.has(word));
    return [...new Set([...direct.filter((word) => !OF_THE_SYSTEM.test(word)), ...indirect])];
  }

  /** The line, and the text of the scripts that it starts. */
  withScripts(line: string): string {
    return [line, ...commandsIn(line).map((command) => this.#rewritten.get(scriptOf(command) ?? "") ?? "")].join("\n");
  }

  #script(path: string): string | undefined {
    const text = textIn(this.staff, path);
    if (text === undefined || !(path.endsWith(".sh") || /^#!.*sh\b/.test(text))) return undefined;
    if (!this.#rewritten.has(path)) {
      // A script may start itself.
      this.#rewritten.set(path, text);
      const rewritten = this.rewrite(text, path);
      this.#rewritten.set(path, rewritten);
      this.staff.set(path, Buffer.from(`${rewritten}\n`));
    }
    return this.#rewritten.get(path);
  }

  #npmScript([program = "", verb = "", ...rest]: readonly string[]): string | undefined {
    if (!/^(npm|yarn|pnpm)$/.test(program)) return undefined;
    const [name = "", ...args] = /^run(-script)?$/.test(verb) ? rest : [verb === "t" ? "test" : verb, ...rest];
    const script = this.#npmScripts.get(name);
    const passed = args.filter((arg, at) => arg !== "--" && (!arg.startsWith("-") || args.slice(0, at).includes("--")));
    return script && [script, ...passed.map(shellWord)].join(" ");
  }
}
