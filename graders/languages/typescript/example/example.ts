import { example as javascript } from "../../javascript/example/example.ts";
import type { Example } from "../../parts.ts";

export const example: Example = { ...javascript, file: "tickets.ts" };
