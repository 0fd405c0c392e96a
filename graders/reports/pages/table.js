// Sorts and filters the table of students. Only the first rows are in the page until more are asked for, which keeps
// it quick for a class of thousands.
const FIRST_ROWS = 150;

const [find, show, count, all] = ["find", "show", "count", "all"].map((id) => document.getElementById(id));
const body = document.querySelector("#students tbody");
const headings = [...document.querySelectorAll("#students thead th")];
const collator = new Intl.Collator(undefined, { numeric: true });
const rows = [...body.rows].map((element) => ({
  element,
  text: folded(element.cells[0].textContent),
  tags: new Set(["", ...element.dataset.tags.split(" ")]),
  values: [...element.cells].map((cell, index) => (index === 0 ? cell.dataset.value : Number(cell.dataset.value))),
}));
let most = FIRST_ROWS;
/** Each sort so far as [column, sign], the last one last. Earlier ones break its ties. */
let sorts = [];
const storageKey = `table ${location.pathname}`;

function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function draw() {
  const words = folded(find.value).split(/\s+/);
  const matches = rows.filter(({ text, tags }) => tags.has(show.value) && words.every((word) => text.includes(word)));
  body.replaceChildren(...matches.slice(0, most).map(({ element }) => element));
  count.value = `${matches.length} of ${rows.length}`;
  all.hidden = matches.length <= most;
  all.textContent = `Show all ${matches.length}`;
}

function update() {
  draw();
  try {
    sessionStorage.setItem(storageKey, JSON.stringify({ find: find.value, show: show.value, most, sorts }));
  } catch {
    // A browser that stores nothing for this page still has a table that works.
  }
}

/** Brings back the sort and the filters of this tab's last visit. A filter that the page no longer has is dropped. */
function restore() {
  let saved;
  try {
    saved = JSON.parse(sessionStorage.getItem(storageKey));
  } catch {
    // As in `update`.
  }
  if (saved) {
    find.value = saved.find;
    show.value = [...show.options].some(({ value }) => value === saved.show) ? saved.show : "";
    most = saved.most;
    for (const [column, sign] of saved.sorts) if (column < headings.length) sortBy(column, sign);
  }
  draw();
}

function sortBy(column, sign = headings[column].ariaSort === "ascending" ? -1 : 1) {
  sorts = [...sorts.filter(([earlier]) => earlier !== column), [column, sign]];
  for (const heading of headings) heading.ariaSort = null;
  headings[column].ariaSort = sign === 1 ? "ascending" : "descending";
  const compare = column === 0 ? collator.compare : (a, b) => a - b;
  rows.sort((a, b) => sign * compare(a.values[column], b.values[column]));
}

for (const [column, heading] of headings.entries()) {
  heading.addEventListener("click", () => {
    sortBy(column);
    update();
  });
}
for (const button of document.querySelectorAll("[data-show]")) {
  button.addEventListener("click", () => {
    show.value = button.dataset.show;
    find.value = "";
    update();
    show.focus();
    document.getElementById("students").scrollIntoView();
  });
}
find.addEventListener("input", update);
show.addEventListener("change", update);
all.addEventListener("click", () => {
  most = rows.length;
  update();
  body.rows[FIRST_ROWS]?.querySelector("a").focus();
});
// Coming back from a student's page, the browser restores the filters after this script has run.
addEventListener("pageshow", () => setTimeout(draw));
restore();
