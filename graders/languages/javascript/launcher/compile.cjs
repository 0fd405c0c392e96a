// Checks the syntax of each file, and runs none of them.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { compileFunction, SourceTextModule } = require("node:vm");
const { WORK, orders } = require("./launch.cjs");

/** The errors that tell Node to read a file as a module. */
const OF_A_MODULE =
  /import statement outside|token 'export'|'import\.meta' outside|await is only valid|already been declared/;

exports.run = async () => {
  for (const file of orders.files) {
    const filename = join(WORK, file);
    const source = readFileSync(filename, "utf8").replace(/^\uFEFF/, "");
    try {
      if (!file.endsWith(".mjs")) {
        compileFunction(source, ["exports", "require", "module", "__filename", "__dirname"], { filename });
        continue;
      }
    } catch (error) {
      if (file.endsWith(".cjs") || !(OF_A_MODULE.test(error.message) || /\bawait\b/.test(source))) throw error;
    }
    new SourceTextModule(source, { identifier: filename });
  }
};
