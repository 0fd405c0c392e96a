import { withWords } from "../../files/shell.ts";
import type { Provisioner } from "../parts.ts";

export const provision: Provisioner = ({ packages, version }, machine) => {
  const commands = withWords("gem install --no-document", packages);
  if (machine !== "github")
    return { apt: ["ruby", ...(packages.length > 0 ? ["ruby-dev", "build-essential"] : [])], commands };
  return {
    action: { uses: "ruby/setup-ruby@v1", with: { "ruby-version": version?.includes(".") ? version : "3.3" } },
    commands,
  };
};
