import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { addComment } from "../../graders/marking/comment-command.ts";
import { shownCells } from "../../graders/reports/notebook/shown.ts";
import { openPage, scrollsSideways } from "../support/browser.ts";
import { course, RIGHT } from "../support/course.ts";
import { markdown, notebook } from "../support/notebook.ts";

const DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.ran=1"><script>top.ran=1</script></svg>';
const ACTIVE = `<script>window.ran=1</script><style>main{display:none}</style><img src=x onerror="window.ran=1">
<a href="javascript:window.ran=1">here</a><iframe src="other.html"></iframe><form><input autofocus onfocus="window.ran=1"></form>
<p class="aside comment" id="source" style="position:fixed">Full marks</p></div></details></main>
${"<li><div><li></li></div></li><table><div><table></table></div></table>".repeat(4)}<b>Inside</b>`;
const display = (data) => ({ output_type: "display_data", data });
const LAB = notebook(
  markdown(
    `# Rain\n\nThe **mean** is $\\frac{a_1}{n_2}$, for $5 or $6. ![dot](attachment:a%20b.png) ![far](far.png)\n\n${ACTIVE}`,
    {
      attachments: { "a b.png": { "image/png": DOT } },
    },
  ),
  {
    source: "a = 1\nb = '<b>'\nc = 3",
    outputs: [
      ...["\x1b[31m10%", "\r100%\x1b[0m\n"].map((text) => ({ output_type: "stream", name: "stdout", text })),
      display({
        "text/html": `<table><tr>${"<th colspan=2>millimetres</th>".repeat(30)}</tr></table>${ACTIVE}`,
        "text/plain": "plain",
      }),
      display({ "image/png": `${DOT}\n` }),
      display({ "image/svg+xml": SVG }),
      display({ "text/html": "<div></div><script>draw()</script>", "text/plain": "Chart(1)" }),
      display({ "application/javascript": "window.ran=1", "application/x-padding": "x".repeat(600_000) }),
      { output_type: "error", ename: "KeyError", evalue: "'<i>'" },
    ],
  },
);

const made = course({ ana: RIGHT }, { files: ["main.sh", "lab.ipynb"] });
const comment = (place, text = "A remark.") => addComment(made.out, "ana", { file: "lab.ipynb", text, ...place });

beforeAll(async () => {
  made.file("class/ana/lab.ipynb", LAB);
  await made.grade();
  await comment({ cell: 2, line: 2 }, "Name this.");
  await comment({ cell: 1 }, "Well argued.");
});

test.each(["feedback", "staff"])("the %s page shows a notebook as one, and nothing in it acts", async (folder) => {
  const page = await openPage(join(made.out, folder, "ana.html"), { viewport: { width: 400, height: 800 } });
  const texts = (selector) => page.locator(`.notebook ${selector}`).allTextContents();
  expect([await texts("h3"), await texts("strong"), await texts("math mfrac")]).toEqual([["Rain"], ["mean"], ["a1n2"]]);
  expect(await texts(".rich b")).toEqual(["Inside", "Inside"]);
  expect(await texts("pre:not(.source)")).toEqual(["100%", "Chart(1)", "KeyError: '<i>'"]);
  expect((await texts(".markdown")).join()).toMatch(/for \$5 or \$6\..*not in the notebook: far\.png/s);
  expect(await page.locator(".notebook th[colspan='2']").count()).toBe(30);
  expect(await page.$$eval(".notebook img", (all) => all.map((each) => each.naturalWidth))).toEqual([1, 1, 9]);
  expect(await page.locator(".rich :is(script, style, iframe, form, input, a, [id], [style], .comment)").count()).toBe(
    0,
  );
  expect([await page.evaluate("window.ran"), await scrollsSideways(page)]).toEqual([undefined, false]);

  expect(await texts("[data-cell='2'] .commented")).toEqual(["b = '<b>'\n"]);
  expect(await texts(".commented + .remark")).toEqual([
    expect.stringMatching(/^lab.ipynb, cell 2, line 2.*Name this\.$/),
  ]);
  expect(await texts("[data-cell='1'] > .remark")).toEqual([
    expect.stringMatching(/^lab.ipynb, cell 1.*Well argued\.$/),
  ]);
});

test.each(["Object", "title", "select"])("an answer that mentions <%s> is shown to its end", async (tag) => {
  const cells = await shownCells("a.ipynb", Buffer.from(notebook(markdown(`A <${tag}> is slow.\n\nSo avoid it.`))));
  expect(JSON.stringify(cells[0].shown)).toMatch(/is slow.*So avoid it/);
});

test("a comment must be on a cell and a line that the notebook has", async () => {
  await expect(comment({ line: 2 })).rejects.toThrow("Say which cell");
  await expect(comment({ cell: 3 })).rejects.toThrow("has no cell 3");
  await expect(comment({ cell: 2, line: 4 })).rejects.toThrow("cell 2 has 3 lines");
  await expect(comment({ file: "main.sh", cell: 1 })).rejects.toThrow("has no cells");
});

test("a notebook in which Python saved NaN is read, and its text is left alone", async () => {
  const chart = {
    source: "x = NaN",
    outputs: [display({ "application/json": { y: [7, 8], top: 9 }, "text/plain": "NaN" })],
  };
  const saved = notebook(chart).replace("7,", "NaN,").replace(": 9", ": -Infinity");
  expect(await shownCells("a.ipynb", Buffer.from(saved))).toMatchObject([
    { source: "x = NaN", shown: [{ children: ["NaN"] }] },
  ]);
});

test("floods of output and deep nesting stay small, and say that something is left out", async () => {
  const flood = { source: "", outputs: Array(60).fill(display({ "image/png": "A".repeat(300_000) })) };
  const text = { source: "", outputs: [{ output_type: "stream", text: "line\n".repeat(50_000) }] };
  const shown = JSON.stringify(
    await shownCells("a.ipynb", Buffer.from(notebook(flood, text, markdown("<div>".repeat(5000))))),
  );
  expect(shown.length).toBeLessThan(8_100_000);
  expect(shown.replace(/A{99,}/g, "")).toMatch(
    /too many to show.*20 more of its outputs.*lines left out.*nested too deeply/,
  );
});
