import type { Fault } from "../../../model/observation.ts";
import type { Unit } from "../source/class-index.ts";
import { type Outline, outlineOf, replacing } from "../source/outline.ts";
import { type Edit, edited, holds } from "../source/tokens.ts";
import type { Diagnostic } from "./diagnosis.ts";

/** What a build keeps of the parts that it cuts away. */
export interface Removals {
  /** A stub tells its place here when it is reached. */
  readonly stubs: Fault[];
  /** By simple name. */
  readonly lostTypes: Map<string, Fault>;
}

/** Says why, given the method that holds the error, if one does. */
export type Explain = (error: Diagnostic, method?: string) => Fault;

/** A unit on its way to compiling. Every call of `cut` takes something away, so a build always ends. */
export class Draft {
  readonly unit: Unit;
  text: string;
  outline: Outline;
  /** Nothing is left of it. */
  lost = false;
  firstFault: Fault | undefined;

  constructor(unit: Unit) {
    this.unit = unit;
    this.text = unit.text;
    this.outline = unit.outline;
  }

  addImports(imports: string): void {
    const at = this.outline.package?.end ?? 0;
    this.text = edited(this.text, [{ start: at, end: at, text: imports }]);
    this.outline = outlineOf(this.text);
  }

  /** An error inside a method costs that method, where `partial` allows. Any other costs its class. */
  cut(errors: readonly Diagnostic[], partial: boolean, removals: Removals, explain: Explain): void {
    const edits = new Map<object, readonly Edit[]>();
    const { bodies, types, imports, balanced } = this.outline;
    for (const error of errors) {
      // A bad argument to `this(...)` can look like a constructor that calls itself, which javac marks at its name.
      const isAtName = error.message.startsWith("recursive constructor invocation");
      const body = bodies.find((one) => partial && (isAtName ? one.end > error.position : holds(one, error.position)));
      const type = balanced ? types.find((one) => holds(one, error.position)) : undefined;
      const imported = imports.find((one) => holds(one, error.position));
      if ((body && edits.has(body)) || (type && edits.has(type))) continue;
      if (imported?.name.split(".").some((name) => removals.lostTypes.has(name))) {
        edits.set(imported, [imported]);
        continue;
      }
      const stubId =
        body && this.text.slice(body.kept, body.end).match(/^;throw goldstar\.Stub\.reached\((\d+)\);\n*\}$/)?.[1];
      const earlier = stubId === undefined ? undefined : removals.stubs[Number(stubId)];
      const fault = earlier ?? explain(error, body?.name);
      this.firstFault ??= fault;
      // A stub that still fails loses its `this(...)` or `super(...)` too, before the class is given up.
      if (body !== undefined && (earlier === undefined || body.kept > body.start + 1)) {
        const id = stubId ?? removals.stubs.push(fault) - 1;
        const start = earlier === undefined ? body.kept : body.start + 1;
        edits.set(body, replacing(body, start, `;throw goldstar.Stub.reached(${id});`));
        continue;
      }
      const isWhole = type === undefined || types.length === 1;
      for (const name of isWhole ? this.unit.types : [type.name]) {
        if (!removals.lostTypes.has(name)) removals.lostTypes.set(name, fault);
      }
      if (isWhole) {
        this.lost = true;
        return;
      }
      edits.set(type, [type]);
    }
    this.text = edited(this.text, [...edits.values()].flat());
    this.outline = outlineOf(this.text);
  }
}
