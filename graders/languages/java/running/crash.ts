import type { Trouble } from "../../../model/observation.ts";
import { withoutBoxPaths } from "../../../sandbox/paths.ts";
import { absolutePathAdvice, ENDLESS_RECURSION, PAST_END_OF_INPUT } from "../../ending.ts";
import type { CompiledTask } from "./compiled-task.ts";

/** What Errors.java reports of an error, and of each of its causes. */
interface Thrown {
  readonly type: string;
  readonly message: string;
  readonly frames: readonly { readonly type: string; readonly method: string; readonly line: number }[];
}

const MOST_LINES = 8;
const LONGEST_REASON = 200;

/** An uncaught error, with its trace cut down to the student's own lines. */
export function crashOf(report: string, { ownFiles }: CompiledTask): Trouble | undefined {
  const chain = parse(report);
  const links = chain.map((thrown) => ({
    thrown,
    frames: thrown.frames.flatMap((frame) => {
      const file = ownFiles.get(frame.type);
      return file === undefined || frame.line < 1 ? [] : [{ ...frame, file }];
    }),
  }));
  // A failed static initialiser is only the wrapping of the real error.
  if (links.length > 1 && chain[0]?.type === "ExceptionInInitializerError") links.shift();
  const [first] = links;
  if (first === undefined) return undefined;

  const detail = links.flatMap(({ thrown, frames }, index) => {
    const lines = frames.map(
      ({ type, method, file, line }) => `    at ${type.replace(/^.*\./, "")}.${method}(${file}:${line})`,
    );
    const distinct = [...new Set(lines)].slice(0, MOST_LINES);
    return [
      `${index > 0 ? "Caused by: " : ""}${headline(thrown)}`,
      ...distinct,
      ...(distinct.length < lines.length ? ["    ..."] : []),
    ];
  });
  const place = links.findLast(({ frames }) => frames.length > 0)?.frames[0];
  const advice = chain.map(adviceFor).findLast(Boolean);
  const summary = headline(first.thrown).split("\n", 1)[0]?.slice(0, LONGEST_REASON);
  return {
    reason: `The program crashed with ${summary?.replace(/\.$/, "")}.`,
    detail: detail.join("\n"),
    ...(advice && { advice }),
    ...(place && { location: { file: place.file, line: place.line } }),
  };
}

function parse(report: string): readonly Thrown[] {
  try {
    return JSON.parse(report) as Thrown[];
  } catch {
    return [];
  }
}

function headline({ type, message }: Thrown): string {
  return message === "" ? type : `${type}: ${message}`;
}

function adviceFor({ type, message, frames }: Thrown): string | undefined {
  const fromScanner = frames[0]?.type === "java.util.Scanner";
  if (type === "StackOverflowError") return ENDLESS_RECURSION.replace("function", "method");
  if (type === "NoSuchElementException" && fromScanner) {
    return `${PAST_END_OF_INPUT} Closing a Scanner also closes System.in for good.`;
  }
  if (type === "InputMismatchException")
    return "The input was not of the kind that the Scanner was asked for, such as a word for nextInt.";
  if (type === "NullPointerException" && /\.readLine\(\)" is null/.test(message)) return PAST_END_OF_INPUT;
  if (type === "HeadlessException")
    return "The checks run without a screen. Use System.in and System.out, not a window.";
  if (/^(FileNotFound|NoSuchFile|AccessDenied|FileSystem)Exception$/.test(type)) {
    const path = withoutBoxPaths(message).replace(/ \([^()]*\)$|: [^:]*$/, "");
    if (/^(\/|~|\\\\|[A-Za-z]:[\\/])/.test(path)) return absolutePathAdvice(path);
  }
  return undefined;
}
