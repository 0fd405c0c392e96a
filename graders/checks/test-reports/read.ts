import { readGoJson } from "./go-json.ts";
import { readJunitXml } from "./junit-xml.ts";
import type { ReportedTest } from "./reported.ts";
import { readTap } from "./tap.ts";

const FORMATS = [
  { sign: /^\{.*"Action" ?: ?"/m, read: readGoJson },
  { sign: /<testsuites?[\s>]/, read: readJunitXml },
  { sign: /^(TAP version \d+|\d+\.\.\d+|(not )?ok\b)/m, read: readTap },
];

/**
 * The tests of a report, among whatever else was printed. The program under test may print a line that looks like
 * another format, so the reading that finds the most tests counts.
 */
export function readReport(saved: string): ReportedTest[] {
  const text = saved.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const readings = FORMATS.filter(({ sign }) => sign.test(text)).map(({ read }) => read(text));
  return readings.reduce((best, tests) => (tests.length > best.length ? tests : best), []);
}
