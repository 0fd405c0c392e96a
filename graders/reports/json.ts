import type { Result } from "../model/result.ts";

/** The escapes change no value. They keep JSON that is printed from steering a terminal or a CI runner. */
export function printableJson(data: unknown): string {
  const unit = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = JSON.stringify(data, null, 2)
    .replace(/[\x7f-\x9f\u200e\u200f\u2028-\u202e\u2066-\u2069]/g, unit)
    .replace(/#(?=#\w{0,16}\[)/g, unit);
  return `${json}\n`;
}

export function renderJson(result: Result): string {
  return printableJson(result);
}
