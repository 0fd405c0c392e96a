import { openSync, readSync } from "node:fs";

const bytes = Buffer.alloc(100);
process.stdout.write(bytes.subarray(0, readSync(openSync("/dev/stdin", "r"), bytes)));
