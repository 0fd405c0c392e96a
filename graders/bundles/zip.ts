import { buffer } from "node:stream/consumers";
import yazl from "yazl";
import type { Tree } from "../model/data.ts";

/** A file that begins with `#!` can be run once it is unpacked, whichever system packed it. */
export function zipOf(files: Tree): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [path, bytes] of files) {
    const isScript = bytes[0] === 0x23 && bytes[1] === 0x21;
    zip.addBuffer(Buffer.from(bytes), path, { mode: isScript ? 0o100755 : 0o100644 });
  }
  zip.end();
  return buffer(zip.outputStream);
}
