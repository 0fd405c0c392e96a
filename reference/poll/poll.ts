export type Station = () => Promise<string[]>;

export function tally(ballots: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const ballot of ballots) {
    const name = ballot.trim().toLowerCase();
    if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return counts;
}

export function winner(counts: Map<string, number>): string | undefined {
  const most = Math.max(...counts.values());
  const leaders = [...counts.keys()].filter((name) => counts.get(name) === most);
  return leaders.length === 1 ? leaders[0] : undefined;
}

export async function collect(stations: Station[]): Promise<string[]> {
  const replies = await Promise.allSettled(stations.map((station) => station()));
  const answered = replies.filter((reply) => reply.status === "fulfilled");
  if (answered.length === 0) throw new Error("No station answered.");
  return answered.flatMap((reply) => reply.value);
}
