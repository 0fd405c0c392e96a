// Small components that several pages use.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../../model/wording.ts";
import type { Html, Preview, Progress, WorkLink } from "../protocol.ts";
import { type Loaded, useStatus } from "./api.ts";

export function Markup({ html }: { html: Html }): VNode {
  return <div class="made" dangerouslySetInnerHTML={{ __html: html }} />;
}

/** A key's name beside its button. Help lists the keys, so a screen reader need not. */
export function Key({ name }: { name: string }): VNode {
  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: a kbd takes no focus
    <kbd aria-hidden="true">{name}</kbd>
  );
}

export function LinkTo({ work }: { work: WorkLink }): VNode {
  return <a href={`#/work/${work.id}`}>{work.label}</a>;
}

export function Meter({ progress: { marker, done, total } }: { progress: Progress }): VNode {
  return <progress max={Math.max(1, total)} value={done} aria-label={`${marker} has marked ${done} of ${total}`} />;
}

export function Waiting({ loaded, text = "Loading…" }: { loaded: Loaded<unknown>; text?: string }): VNode {
  return loaded.error === undefined ? (
    <p class="waiting quiet">{text}</p>
  ) : (
    <p class="waiting" role="alert">
      {loaded.error}{" "}
      <button type="button" onClick={loaded.reload}>
        Try again
      </button>
    </p>
  );
}

interface DialogProps {
  readonly title: string;
  readonly children: ComponentChildren;
  /** The name of the button that submits. Without it, the dialog can only be closed. */
  readonly action?: string | undefined;
  onSubmit?(): unknown;
  onClose(): void;
}

export function Dialog({ title, children, action, onSubmit, onClose }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const { error, saving } = useStatus();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (saving === 0) onSubmit?.();
  };
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        {children}
        {error && <p class="trouble">{error}</p>}
        <p class="buttons">
          {action && (
            <button type="submit" class="primary">
              {saving > 0 ? "Working…" : action}
            </button>
          )}
          <button type="button" onClick={onClose}>
            {action ? "Cancel" : "Close"}
          </button>
        </p>
      </form>
    </dialog>
  );
}

export function Moves({ preview: { moves }, none }: { preview: Preview; none: string }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take the focus
    <section class="moves" aria-label="Preview" tabIndex={0}>
      <p class="strong">{moves.length === 0 ? none : `This reaches ${counted(moves.length, "student")}:`}</p>
      <ul>
        {moves.map(({ label, change }) => (
          <li class="row">
            <span>{label}</span>
            <span class="change">{change}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function typedIn(event: Event): string {
  return (event.currentTarget as HTMLInputElement).value;
}

/** To two decimals, with a real minus sign. */
export function figure(value: number): string {
  return String(Math.round(value * 100) / 100).replace("-", "−");
}
