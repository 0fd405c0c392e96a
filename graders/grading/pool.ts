/** Runs `task` on each item, `size` at a time. After a failure none is started, and those under way are awaited. */
export async function inPool<T>(items: Iterable<T>, size: number, task: (item: T) => Promise<void>): Promise<void> {
  const queue = items[Symbol.iterator]();
  const failures: unknown[] = [];
  const worker = async (): Promise<void> => {
    while (failures.length === 0) {
      const next = queue.next();
      if (next.done) return;
      await task(next.value).catch((error: unknown) => failures.push(error));
      // Cached students never wait for anything, and would keep signals and the lock's heartbeat from their turn.
      await new Promise(setImmediate);
    }
  };
  await Promise.all(Array.from({ length: size }, worker));
  if (failures.length > 0) throw failures[0];
}

/** Makes tasks with the same key wait for each other. */
export function inTurns(): <T>(key: string, task: () => Promise<T>) => Promise<T> {
  const last = new Map<string, Promise<unknown>>();
  return async (key, task) => {
    const turn = (last.get(key) ?? Promise.resolve()).then(task, task);
    last.set(key, turn);
    try {
      return await turn;
    } finally {
      if (last.get(key) === turn) last.delete(key);
    }
  };
}
