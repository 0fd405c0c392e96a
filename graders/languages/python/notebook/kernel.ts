import { randomUUID } from "node:crypto";
import type { Limits } from "../../../model/data.ts";
import type { Fault } from "../../../model/observation.ts";
import type { Confined } from "../../../sandbox/sandbox.ts";
import { faultOf } from "../../ending.ts";
import { type JsonObject, parseRecords } from "../../shown.ts";

/*
 * kernel.py takes one order a line on its input. It answers each, and its own start, with a line on its output that
 * has the mark and then JSON.
 *
 *     cell NUMBER [STATEMENT]   runs a cell, up to that statement if given, and answers with the names that it defined
 *     copy                      leaves a copy of itself resting in its fork server, and answers with its id
 *     go                        turns to its task, and does not answer
 *
 * Before each statement it adds the cell, the statement's index and its line to ../side/progress.
 */

/** Where and why a cell had to be stopped. A `statement` of -1 stands for the whole cell. */
export interface Stop {
  readonly statement: number;
  /** Among the lines of all the code cells. */
  readonly line?: number;
  readonly fault: Fault;
}

const EXITED: Fault = { cause: "ended-early", reason: "The program ended Python itself." };

export function newMark(): string {
  return `<${randomUUID()}>`;
}

/** The process that runs a notebook's cells. */
export class Kernel {
  /** All that its cells printed, where its task is to see that. */
  readonly printed = { stdout: Buffer.alloc(0), stderr: Buffer.alloc(0) };
  /** The CPU time of its slowest cell, which is what the limit applies to. */
  slowest = 0;

  constructor(
    readonly box: Confined,
    private readonly mark: string,
    private readonly limits: Limits,
  ) {}

  async comesUp(): Promise<boolean> {
    return (await this.answer()) !== undefined;
  }

  /** Gives the names that it defined. A kernel in which a cell was stopped has ended. */
  async runCell(number: number, earlier: Stop | undefined): Promise<readonly string[] | Stop> {
    this.order(`cell ${number} ${earlier?.statement ?? ""}`);
    const answer = await this.answer();
    this.slowest = Math.max(this.slowest, this.box.cpuTime());
    if (answer !== undefined && this.box.isWithinLimits()) return [answer.defined].flat().map(String);
    const fault = faultOf(await this.box.stop(), this.limits) ?? EXITED;
    const last = this.box.readSide("progress").toString().trimEnd().split("\n").at(-1) ?? "";
    const [cell, statement = -1, line] = last.split(" ").map(Number);
    return cell === number && Number.isInteger(statement) ? { statement, line, fault } : { statement: -1, fault };
  }

  /** Undefined if it could not. */
  async leaveCopy(): Promise<number | undefined> {
    this.order("copy");
    const pid = (await this.answer())?.pid;
    return typeof pid === "number" ? pid : undefined;
  }

  turnToTask(): void {
    this.order("go");
  }

  private order(line: string): void {
    this.box.allow(this.limits);
    this.box.write(Buffer.from(`${line}\n`));
  }

  private async answer(): Promise<JsonObject | undefined> {
    const { printed } = this;
    const from = printed.stdout.length;
    for (let ended = false; !ended; ) {
      ended = (await this.box.wait("output")) === "end";
      const { stdout, stderr } = this.box.take();
      printed.stdout = Buffer.concat([printed.stdout, stdout]);
      printed.stderr = Buffer.concat([printed.stderr, stderr]);
      const start = printed.stdout.indexOf(this.mark, from);
      const end = start < 0 ? -1 : printed.stdout.indexOf("\n", start);
      if (end < 0) continue;
      const [answer] = parseRecords(printed.stdout.subarray(start + this.mark.length, end));
      printed.stdout = Buffer.concat([printed.stdout.subarray(0, start), printed.stdout.subarray(end + 1)]);
      return answer ?? {};
    }
    return undefined;
  }
}
