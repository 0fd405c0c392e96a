/** An archive's bytes, wherever they are. A slice past the end is short. */
export interface Bytes {
  readonly size: number;
  slice(start: number, length: number): Buffer;
}

export interface ArchiveMember {
  readonly name: string;
  readonly kind: "file" | "folder" | "link";
  readonly size: number;
  /** For a link, the path that it leads to. */
  read(): Uint8Array;
}
