/** In a smaller class, a few friends who copied would be most of it. */
const SMALLEST_CLASS = 6;
const FEWEST_HOLDERS = 5;

/** Finds the code that most of a class has, such as an example from a lecture. A group counts as one student. */
export class CommonCode {
  private readonly holders = new Map<number, number>();
  private readonly groups = new Set<string>();
  private students = 0;

  add(hashes: Iterable<number>, group: string | undefined): void {
    if (group !== undefined && this.groups.has(group)) return;
    if (group !== undefined) this.groups.add(group);
    this.students++;
    for (const hash of new Set(hashes)) this.holders.set(hash, (this.holders.get(hash) ?? 0) + 1);
  }

  has(hash: number): boolean {
    const holders = this.holders.get(hash) ?? 0;
    return this.students >= SMALLEST_CLASS && holders >= FEWEST_HOLDERS && holders > this.students / 2;
  }
}
