import { execa } from "execa";

export default async function buildFirst() {
  // Node parses these certificates at every start, which can double a short command's time. Only npm needs them.
  process.env.CERTIFICATES_FOR_NPM = process.env.NODE_EXTRA_CA_CERTS ?? "";
  delete process.env.NODE_EXTRA_CA_CERTS;
  await execa(process.execPath, ["bin/build.js"], { stdio: "inherit" });
}
