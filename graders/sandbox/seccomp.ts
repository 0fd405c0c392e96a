/*
 * A filter for the few system calls that would get round the sandbox's limits. A new user namespace could mount a
 * file system of any size, memory files and System V memory are counted by nothing, and key rings and virtual
 * machine sockets belong to no namespace. Toolchains take "not implemented" for an answer, and do without.
 */

interface Architecture {
  /** AUDIT_ARCH_* */
  readonly id: number;
  /** `clone` and `unshare`, whose first argument holds the flags. */
  readonly cloning: readonly number[];
  readonly socket: number;
  /** memfd_create, shmget, msgget, add_key, request_key and keyctl, and on i386 ipc and socketcall. */
  readonly absent: readonly number[];
}

const ARCHITECTURES: Partial<Record<string, readonly Architecture[]>> = {
  x64: [
    { id: 0xc000003e, cloning: [56, 272], socket: 41, absent: [319, 29, 68, 248, 249, 250] },
    { id: 0x40000003, cloning: [120, 310], socket: 359, absent: [356, 395, 399, 286, 287, 288, 117, 102] },
  ],
  arm64: [{ id: 0xc00000b7, cloning: [220, 97], socket: 198, absent: [279, 194, 186, 217, 218, 219] }],
};
/** io_uring_setup, clone3 (whose flags a filter cannot see) and memfd_secret have one number everywhere. */
const ABSENT_EVERYWHERE = [425, 435, 447];

const CLONE_NEWUSER = 0x10000000;
const AF_VSOCK = 40;
const X32_CALLS = 0x40000000;

type Instruction = readonly [code: number, ifTrue: number, ifFalse: number, value: number];

const [LOAD, IF_EQUAL, IF_AT_LEAST, IF_ANY_BIT, RETURN] = [0x20, 0x15, 0x35, 0x45, 0x06];
const LOAD_CALL: Instruction = [LOAD, 0, 0, 0];
const LOAD_ARCHITECTURE: Instruction = [LOAD, 0, 0, 4];
const LOAD_FIRST_ARGUMENT: Instruction = [LOAD, 0, 0, 16];
const ALLOW: Instruction = [RETURN, 0, 0, 0x7fff0000];
const NOT_PERMITTED: Instruction = [RETURN, 0, 0, 0x50000 + 1];
const NOT_IMPLEMENTED: Instruction = [RETURN, 0, 0, 0x50000 + 38];

/** Classic BPF, as bubblewrap reads it. Undefined on a processor whose calls are not listed here. */
export function seccompFilter(): Buffer | undefined {
  const architectures = ARCHITECTURES[process.arch];
  if (architectures === undefined) return undefined;
  const program = [
    LOAD_ARCHITECTURE,
    ...architectures.flatMap((one) => when(IF_EQUAL, one.id, rules(one))),
    NOT_IMPLEMENTED,
  ];
  const bytes = Buffer.alloc(program.length * 8);
  for (const [at, [code, ifTrue, ifFalse, value]] of program.entries()) {
    bytes.writeUInt16LE(code, at * 8);
    bytes.writeUInt8(ifTrue, at * 8 + 2);
    bytes.writeUInt8(ifFalse, at * 8 + 3);
    bytes.writeUInt32LE(value, at * 8 + 4);
  }
  return bytes;
}

function rules({ cloning, socket, absent }: Architecture): Instruction[] {
  const refuseIf = (test: number, value: number): Instruction[] => [
    LOAD_FIRST_ARGUMENT,
    ...when(test, value, [NOT_PERMITTED]),
    ALLOW,
  ];
  return [
    LOAD_CALL,
    ...when(IF_AT_LEAST, X32_CALLS, [NOT_IMPLEMENTED]),
    ...[...absent, ...ABSENT_EVERYWHERE].flatMap((call) => when(IF_EQUAL, call, [NOT_IMPLEMENTED])),
    ...cloning.flatMap((call) => when(IF_EQUAL, call, refuseIf(IF_ANY_BIT, CLONE_NEWUSER))),
    ...when(IF_EQUAL, socket, refuseIf(IF_EQUAL, AF_VSOCK)),
    ALLOW,
  ];
}

function when(test: number, value: number, body: readonly Instruction[]): Instruction[] {
  return [[test, 0, body.length, value], ...body];
}
