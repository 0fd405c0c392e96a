// Checks the work in the folder above this one: node .goldstar/check.js --help
// An old Node must get as far as the message below, so this file keeps to old syntax.
const version = process.versions.node.split(".").map(Number);

if (version[0] < 20 || (version[0] === 20 && version[1] < 19)) {
  console.error(`The checker needs Node 20.19 or later, and this is Node ${process.versions.node}.`);
  console.error("Install the LTS release from https://nodejs.org, then open a new terminal.");
  process.exitCode = 3;
} else {
  import("./checker.mjs").catch((error) => {
    console.error(`The checker could not start: ${error.message}`);
    console.error("Copy its folder again from the course's files. Your own work is not affected.");
    process.exitCode = 3;
  });
}
