import type { Generate, Judge, Play } from "goldstar";

export const generate: Generate = (random, index) => ({ word: random.pick(["a", "b", "c"]).repeat(index + 1) });
export const play: Play<string> = async (program) => (await program.run({ stdin: "ok\n" })).stdout;
export const judge: Judge<string> = (text) => (text.includes("OK") ? { status: "passed" } : { status: "failed", reason: "No capitals." });
