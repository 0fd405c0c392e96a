import { expect, test } from "vitest";
import { courseWith } from "../support/assignment.ts";

test.each([
  [
    "java",
    { "Box.java": "class Box extends Shape {\n  int w;\n\n  @Deprecated\n  int area() { return 1; }\n}\n" },
    { "Shape.java": "class Shape {\n\n  static int sides;\n}\n" },
    { "double area()": "Box.java:5", "non-static int sides": "Shape.java:3", "Box(int)": "Box.java:1" },
  ],
  [
    "python",
    { "box.py": "class Box:\n    w = 1\n\n    @cache\n    def area(self):\n        self._h = 2\n" },
    {},
    { "area(unit)": "box.py:5", "public _h": "box.py:6", "depth()": "box.py:1" },
  ],
  ["ruby", { "box.rb": "class Box\n\n  def area\n    @w\n  end\nend\n" }, {}, { "area(a)": "box.rb:3" }],
  ["c", { "box.c": "struct Box {\n  int w;\n  int h;\n};\n" }, {}, { "double h": "box.c:3" }],
])("a wrong member in %s is pointed at on its own line", async (language, main, others, places) => {
  const checks = Object.keys(places).map((member, id) => ({ id, structure: [{ type: "Box", members: [member] }] }));
  const rubric = JSON.stringify([{ id: "a", points: 1, checks }]);
  const course = courseWith(`language: ${language}\nfiles: [${Object.keys(main)}]\nrubric: ${rubric}\n`);
  const found = Object.values(await course.checks({ ...main, ...others }));
  expect(found.map(({ location }) => `${location?.file}:${location?.line}`)).toEqual(Object.values(places));
});

test("a method that is named like its class is not its constructor", async () => {
  const rubric = [{ id: "a", points: 1, checks: [{ id: "b", structure: [{ type: "Box", members: ["Box(int)"] }] }] }];
  const course = courseWith(`language: java\nfiles: [Box.java]\nrubric: ${JSON.stringify(rubric)}\n`);
  const [check] = Object.values(await course.checks({ "Box.java": "class Box { void Box(int w) {} }" }));
  expect(check).toMatchObject({ status: "failed", reason: expect.stringContaining("void Box(int)") });
});
