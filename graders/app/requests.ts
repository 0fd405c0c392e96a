// Reads the bodies of requests, which are never taken on trust.

import type { Ruling, StockEdit, WorkChange } from "./protocol.ts";
import { Refusal } from "./refusal.ts";

export type Body = Readonly<Record<string, unknown>>;

const LONGEST_TEXT = 10_000;
const ID = /^[\w/.-]{1,200}$/;

export function workChangeIn(body: Body): WorkChange {
  const { kind } = body;
  switch (kind) {
    case "mark":
      return { kind, item: text(body, "item"), mark: text(body, "mark") };
    case "remark":
      return { kind, item: text(body, "item"), text: text(body, "text") };
    case "unmark":
      return { kind, item: text(body, "item") };
    case "regrade":
      return { kind, item: text(body, "item"), mark: text(body, "mark"), reason: text(body, "reason") };
    case "comment": {
      const [stock, file] = [optional(text, body, "stock"), optional(id, body, "file")];
      const [cell, line, lastLine] = ["cell", "line", "lastLine"].map((name) => optional(number, body, name));
      return { kind, id: id(body, "id"), text: optional(text, body, "text"), stock, file, cell, line, lastLine };
    }
    case "uncomment":
      return { kind, id: id(body, "id") };
    case "undo":
      return { kind, before: text(body, "before"), item: optional(text, body, "item"), id: optional(id, body, "id") };
    default:
      throw new Refusal(400, "The request names no known kind of change.");
  }
}

export function stockEditIn(body: Body): StockEdit {
  const deduction = body.deduction === undefined ? undefined : bodyIn(body.deduction);
  return {
    id: id(body, "id"),
    text: text(body, "text"),
    deduction: deduction && { item: text(deduction, "item"), points: number(deduction, "points") },
    retired: body.retired === true,
    preview: body.preview === true,
  };
}

export function rulingIn(body: Body): Ruling {
  const [answer, credit, comment] = ["answer", "credit", "comment"].map((name) => optional(text, body, name));
  const [accept, undo, preview] = [body.accept, body.undo, body.preview].map((flag) => flag === true || undefined);
  if (!accept && !undo && credit === undefined && !comment) throw new Refusal(400, "Give credit, or a comment.");
  if (accept && credit !== undefined) throw new Refusal(400, "An answer that is accepted takes no share of credit.");
  return { check: text(body, "check"), group: id(body, "group"), answer, credit, comment, accept, undo, preview };
}

export function bodyIn(data: unknown): Body {
  if (typeof data === "object" && data !== null && !Array.isArray(data)) return data as Body;
  throw new Refusal(400, "The request must be a JSON object.");
}

export function text(body: Body, name: string): string {
  const value = body[name];
  if (typeof value !== "string") throw new Refusal(400, `The request's "${name}" must be text.`);
  if (value.length > LONGEST_TEXT) throw new Refusal(400, `That is too long. Keep it to ${LONGEST_TEXT} characters.`);
  return value;
}

function id(body: Body, name: string): string {
  if (ID.test(text(body, name))) return text(body, name);
  throw new Refusal(400, `The request's "${name}" must be an id.`);
}

function number(body: Body, name: string): number {
  const value = body[name];
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw new Refusal(400, `"${name}" must be a number.`);
}

function optional<T>(read: (body: Body, name: string) => T, body: Body, name: string): T | undefined {
  return body[name] === undefined ? undefined : read(body, name);
}
