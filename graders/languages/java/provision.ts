import type { Provisioner } from "../parts.ts";

const LONG_TERM_RELEASES = [17, 21, 25];
const OWN_PACKAGES = ["ant", "junit5"];

export const provision: Provisioner = ({ names, version = "" }, machine) => {
  // Debian 13 has no JDK older than 21.
  const least = Math.max(machine === "debian-13" ? 21 : 17, Number.parseInt(version.replace(/^1\./, ""), 10) || 0);
  const release = LONG_TERM_RELEASES.find((each) => each >= least) ?? least;
  const apt = names.filter((name) => OWN_PACKAGES.includes(name));
  if (machine !== "github") return { apt: [`openjdk-${release}-jdk-headless`, ...apt] };
  return {
    action: { uses: "actions/setup-java@v5", with: { distribution: "temurin", "java-version": String(release) } },
    apt,
  };
};
