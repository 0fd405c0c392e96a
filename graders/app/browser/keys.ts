import { useLayoutEffect, useRef } from "preact/hooks";

export const COMMENT_KEY = "c";

/**
 * Calls `act` for each key that is pressed outside a text field and a dialog. It gives false to leave the key to the
 * browser. A letter is a capital only with Shift, so Caps Lock cannot give a stock comment by accident.
 */
export function useKeys(act: (key: string, event: KeyboardEvent) => unknown): void {
  const latest = useRef(act);
  latest.current = act;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const { key, shiftKey, ctrlKey, metaKey, altKey, target } = event;
      const isTyping = target instanceof Element && target.closest("input, textarea, select");
      if (isTyping || event.defaultPrevented || document.querySelector("dialog[open]")) return;
      // AltGr, which some keyboards need for brackets, counts as Ctrl and Alt.
      const isShortcut = (ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph");
      if (isShortcut && (key !== "z" || altKey)) return;
      const letter = shiftKey ? key.toUpperCase() : key.toLowerCase();
      if (latest.current(isShortcut ? "u" : key.length === 1 ? letter : key, event) !== false) event.preventDefault();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

export function useWindowEvent(name: string, act: () => void): void {
  const latest = useRef(act);
  latest.current = act;
  useLayoutEffect(() => {
    const listener = (): void => latest.current();
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  }, [name]);
}

/** Gives the keys back to the page. */
export function leaveField(): void {
  document.querySelector<HTMLElement>("#code")?.focus({ preventScroll: true });
}

/** Enter with no Shift, and not one that ends a composed character. */
export function isSubmit({ key, shiftKey, isComposing }: KeyboardEvent): boolean {
  return key === "Enter" && !shiftKey && !isComposing;
}
