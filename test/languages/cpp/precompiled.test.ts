import { expect, test } from "vitest";
import { leadingHeaders } from "../../../graders/languages/c/precompiled.ts";
import { Sources } from "../../../graders/languages/c/sources.ts";
import { CPP } from "../../../graders/languages/cpp/dialect.ts";
import { tree } from "../../support/cli.ts";
import { bench, valuesOf } from "../bench.ts";

test.each([
  ["\uFEFF// A bag.\r\n#include <map>\r\n/* More. */ #include<string>\nint x;\n#include <set>", ["map", "string"]],
  ['#include <map>\n#include "a.h"\n#include <set>', ["map", "list"]],
  ["#define NDEBUG\n#include <cassert>", []],
  ["#ifndef _STRING_H\n#define _STRING_H\n#include <string.h>", []],
  ["#ifdef DEBUG\n#include <iostream>\n#endif", []],
  ["// It goes on \\\n#include <map>", []],
  ["#include <a.h>\n#include <map>", []],
  ["#include <../side/values>", []],
  ['#include "itself.h"', ["set"]],
])("the headers that may be precompiled for %j are %j", (code, headers) => {
  const files = tree({
    "a.h": "#ifndef A_H\n#define A_H\n#include <list>\n#endif\n",
    "itself.h": '#pragma once\n#include <set>\n#include "itself.h"',
  });
  expect(leadingHeaders(code, "a.cpp", new Sources({ files }, CPP))).toEqual(headers);
});

test("a late student gets what an early one did, from precompiled headers", async () => {
  const cpp = await bench("cpp");
  const { sandbox } = cpp.context;
  const [start, precompiled] = [sandbox.start.bind(sandbox), []];
  sandbox.start = (launch) => {
    precompiled.push([...launch.support.keys()].some((name) => name.endsWith(".gch")));
    return start(launch);
  };
  const probe = (body, n) => cpp.probe({ "a.h": `#include <utility>\nauto f() { ${body} } // ${n}` }, "show(f());");
  const both = async (n) => [
    await probe("return std::make_pair(1, 2);", n),
    await probe("return std::vector<int>();", n),
  ];
  const [right, wrong] = await both(1);
  expect([valuesOf(right), wrong.fault.cause]).toEqual([[[1, 2]], "does-not-compile"]);
  await both(2);
  precompiled.length = 0;
  const late = await both(3);
  expect(precompiled).toContain(true);
  expect([valuesOf(late[0]), late[1].fault.reason]).toEqual([[[1, 2]], wrong.fault.reason]);
  expect(late[1].fault.detail.replaceAll("// 3", "// 1")).toBe(wrong.fault.detail);
});
