/** A pattern that matches just this text, in a `RegExp` or in a spec. It is not for use between square brackets. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
