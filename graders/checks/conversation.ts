import type { Runner, Task } from "../languages/language.ts";
import type { Observation, Turn } from "../model/observation.ts";
import type { Conversation, Reply } from "../model/script.ts";

const ENDED: Reply = { text: "", values: [], waiting: false };

/** Starts the program, and keeps the turns. A line is typed only while the program waits for one. */
export async function converse(runner: Runner, task: Task): Promise<Conversation> {
  const program = await runner.start(task);
  // Nobody else will end a program whose reply was a fault of the machine's.
  const nextReply = (): Promise<Reply> =>
    program.reply().catch(async (error: unknown) => {
      await program.finish().catch(() => undefined);
      throw error;
    });
  const opening = await nextReply();
  const turns: Turn[] = [{ reply: opening.text }];
  let { waiting } = opening;
  let finished: Promise<Observation> | undefined;
  return {
    opening,
    async send(line: string): Promise<Reply> {
      if (!waiting || finished !== undefined) return ENDED;
      program.send(line);
      const reply = await nextReply();
      turns.push({ sent: line, reply: reply.text });
      waiting = reply.waiting;
      return reply;
    },
    finish(): Promise<Observation> {
      finished ??= program.finish().then((observation) => ({ ...observation, turns, waiting }));
      return finished;
    },
  };
}
