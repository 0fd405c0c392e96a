import type { Download } from "./download.ts";

const ENTRY = /^((.+?)(?:_(\d+))?_assignsubmission_([a-z]+))(?:_(.*))?$/;

/** The number is the worksheet's `Identifier`, or a group's id. The default group has none. */
export const moodle: Download = (items) => ({
  pieces: items.flatMap((item) => {
    const match = ENTRY.exec(item.name);
    if (match === null) return [];
    const [, prefix, name = "", id = name, plugin, path = ""] = match;
    const student = { id, name, returnPrefix: `${prefix}_` };
    if (plugin !== "file") return [{ student, item, path, instead: plugin === "onlinetext" ? "online text" : plugin }];
    return item.kind === "file" && path === "" ? [] : [{ student, item, path }];
  }),
});
