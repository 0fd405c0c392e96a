import { describe, expect, test } from "vitest";
import { bench, valuesOf } from "../bench.ts";

const c = await bench("c");
const leaks = true;
const main = (body, above = "") => ({
  "a.c": `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n${above}\nint main(int n, char **v) {\n${body}\nreturn 0; }\n`,
});

describe("with leaks: true", () => {
  test("lost memory fails a run, at the line that allocated it, and costs nothing otherwise", async () => {
    const files = main('puts("hi");\nchar *name = strdup("Ada");');
    const { fault, stdout, stderr, exit } = await c.run(files, { leaks });
    expect([stdout, stderr, exit]).toEqual(["hi\n", "", 0]);
    expect(fault).toMatchObject({
      cause: "memory-leak",
      location: { file: "a.c", line: 7 },
      detail: "Never freed: 4 bytes in 1 block. Allocated\n  at a.c:7, in main",
    });
    expect((await c.run(files)).fault).toBeUndefined();
    expect((await (await bench("c", { plain: true })).run(files, { leaks })).fault).toEqual(fault);
  });

  test.each([
    ["is freed", "free(malloc(4));"],
    ["a global still points to", "kept = malloc(4);"],
    ["is in use at a call of exit", "char *p = malloc(4); exit(0);"],
    ["the C library keeps", 'char line[9]; fgets(line, 9, stdin); fopen("a.c", "r");'],
    ["is overrun by a byte that only sanitize would mind", 'char *p = malloc(3); strcpy(p, n ? "abc" : ""); free(p);'],
  ])("memory that %s is no leak", async (_, body) => {
    const { fault, exit } = await c.run(main(body, "void *kept;"), { leaks });
    expect([fault, exit]).toEqual([undefined, 0]);
  });

  test("freeing twice still fails", async () => {
    const { fault } = await c.run(main("char *p = malloc(4);\nfree(p);\nfree(p);"), { leaks });
    expect(fault).toMatchObject({ cause: "crash", location: { line: 8 } });
  });

  test("a program that ends with no clean-up is left to a person", async () => {
    expect((await c.run(main("malloc(4); _Exit(0);"), { leaks })).fault.doubtful).toBe(true);
  });

  test.each([[false], [true]])("a probe finds a node that was not freed, with sanitize: %s", async (sanitize) => {
    const list = await bench("c", { sanitize });
    const files = {
      "list.c": `#include <stdlib.h>\nstruct node { struct node *next; };
struct node *push(struct node *next) {\nstruct node *made = malloc(sizeof *made); made->next = next; return made; }
void destroy(struct node *first) { free(first); }`,
    };
    const sound = await list.probe(files, "destroy(push(NULL)); show(1);", { leaks });
    expect([sound.fault, valuesOf(sound)]).toEqual([undefined, [1]]);
    const { fault } = await list.probe(files, "destroy(push(push(NULL))); show(1);", { leaks });
    expect(fault).toMatchObject({ cause: "memory-leak", location: { file: "list.c", line: 4 } });
  });

  test("a dialogue is looked at when it ends", async () => {
    const program = await c.start(main("malloc(4); getchar();"), { leaks });
    expect((await program.reply()).waiting).toBe(true);
    program.send("");
    await program.reply();
    expect((await program.finish()).fault.cause).toBe("memory-leak");
  });

  test("a run through the spec's own build is refused, and never passed unchecked", async () => {
    const built = await bench("c", { build: ["cc", "-o", "a", "a.c"] });
    await expect(built.run(main(""), { leaks })).rejects.toThrow(/leaks cannot be used/);
  });
});

test("a crash names the student's lines", async () => {
  const { fault } = await c.run(main("return size(NULL);", "int size(char *text) { return strlen(text); }"));
  expect(fault).toMatchObject({
    location: { file: "a.c", line: 4 },
    detail: "  at a.c:4, in size\n  at a.c:6, in main",
  });
});
