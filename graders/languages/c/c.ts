import type { Language } from "../language.ts";

export const c: Language = {
  extensions: [".c", ".h"],
  needs: () => ["cc"],
  open: async (context) => (await import("./runtime.ts")).openC(context),
};
