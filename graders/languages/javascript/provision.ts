import { withWords } from "../../files/shell.ts";
import type { Provisioner } from "../parts.ts";

/** Every hosted machine has a Node already, since Goldstar runs on one. */
export const provision: Provisioner = ({ packages, version }, machine) => ({
  ...(machine === "github" &&
    version !== undefined && {
      action: { uses: "actions/setup-node@v5", with: { "node-version": `>=${version}` } },
    }),
  commands: withWords("npm install --global", packages),
});
