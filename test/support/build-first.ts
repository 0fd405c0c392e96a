import { execa } from "execa";

export default async function buildFirst() {
  await execa(process.execPath, ["bin/build.js"], { stdio: "inherit" });
}
