import { bytesToText } from "../files/text.ts";
import type { Tree } from "../model/data.ts";
import { stemOf } from "./paths.ts";

/** The sources that could start a program: the only one, the one called `main`, or else those that use that word. */
export function mainFilesAmong(sources: Tree): string[] {
  const names = [...sources.keys()];
  const ways = [
    names.filter((name) => stemOf(name).toLowerCase() === "main"),
    [...sources].flatMap(([name, bytes]) => (/\b(__)?main(__)?\b/i.test(bytesToText(bytes)) ? name : [])),
  ];
  return ways.find((found) => found.length > 0) ?? names;
}
