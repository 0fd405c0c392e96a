import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import { Header } from "tar/header";
import { findWork } from "../../graders/submissions/intake.ts";
import { tree } from "../support/cli.ts";

/** As much of an assignment as intake looks at. */
export function assignment(language, files, { optional = [], folder, accept = true, build = false, staff = [] } = {}) {
  const scene = { staffFiles: staff.map((file) => ({ file })) };
  return {
    handIn: { files, optionalFiles: optional, folder, misnamed: { accept, penalty: 0 } },
    toolchain: { language },
    rubric: [{ checks: [{ scene, action: { kind: build ? "build" : "run" } }] }],
  };
}

export function texts(files) {
  return Object.fromEntries([...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString()]));
}

export function workOf(intake) {
  if (intake.kind !== "work") throw new Error(`held: ${intake.reason}`);
  return { ...intake.work, files: texts(intake.work.files), folder: texts(intake.work.folder) };
}

export function found(files, spec) {
  return workOf(findWork(tree(files), spec));
}

/** Writes the bytes itself, since a zip library refuses the names and sizes that these tests need. */
export function zip(files) {
  const bodies = [];
  const index = [];
  let offset = 0;
  for (const [name, entry] of Array.isArray(files) ? files : Object.entries(files)) {
    const { content, size, flags = 0, method = 8, link } = entry.content === undefined ? { content: entry } : entry;
    const [rawName, plain] = [Buffer.from(name), Buffer.from(content)];
    const data = method === 8 ? deflateRawSync(plain) : plain;
    const shared = fields([2, 20], [2, flags], [2, method], [4, 0x210000], [4, crc32(plain)], [4, data.length]);
    const sizes = fields([4, size ?? plain.length], [2, rawName.length], [2, 0]);
    const place = fields([2, 0], [2, 0], [2, 0], [4, link ? 0xa1ff0000 : 0], [4, offset]);
    bodies.push(fields([4, 0x04034b50]), shared, sizes, rawName, data);
    index.push(fields([4, 0x02014b50], [2, 0x314]), shared, sizes, place, rawName);
    offset += 30 + rawName.length + data.length;
  }
  const [count, directory] = [index.length / 5, Buffer.concat(index)];
  const end = fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, directory.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, directory, end]);
}

function fields(...values) {
  const bytes = Buffer.alloc(values.reduce((sum, [width]) => sum + width, 0));
  values.reduce((at, [width, value]) => bytes.writeUIntLE(value, at, width), 0);
  return bytes;
}

export function tar(files) {
  const blocks = Object.entries(files).flatMap(([path, entry]) => {
    const content = Buffer.from(entry.linkpath === undefined ? entry : "");
    const header = Buffer.alloc(512);
    const kind = entry.linkpath === undefined ? { type: "File" } : entry;
    new Header({ path, size: content.length, mode: 0o644, ...kind }).encode(header);
    return [header, content, Buffer.alloc(-content.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export function tarGz(files) {
  return gzipSync(tar(files));
}

export function under(prefix, files) {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [prefix + path, content]));
}
