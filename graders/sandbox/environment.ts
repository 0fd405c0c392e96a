import { delimiter, join } from "node:path";
import type { Launch } from "./sandbox.ts";

export const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];

/** All that a program finds in its environment. `box` is the path of its box, as the program sees it. */
export function environmentOf(launch: Launch, box: string): Record<string, string> {
  const windows = process.platform === "win32";
  const locale = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
  const systemRoot = process.env.SystemRoot ?? "C:\\Windows";
  const home = join(box, "home");
  const temporary = join(box, "tmp");
  return {
    PATH: [...(launch.path ?? []), ...(windows ? [join(systemRoot, "System32"), systemRoot] : SYSTEM_PATH)].join(
      delimiter,
    ),
    HOME: home,
    TMPDIR: temporary,
    LANG: locale,
    LC_ALL: locale,
    TZ: "UTC",
    USER: "student",
    LOGNAME: "student",
    ...(windows && {
      SystemRoot: systemRoot,
      ComSpec: join(systemRoot, "System32", "cmd.exe"),
      PATHEXT: ".COM;.EXE;.BAT;.CMD",
      OS: "Windows_NT",
      USERPROFILE: home,
      TEMP: temporary,
      TMP: temporary,
    }),
    ...launch.env,
  };
}
