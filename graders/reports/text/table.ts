import type { TableExcerpt, Verdict } from "../../model/result.ts";
import { counted } from "../../model/wording.ts";
import { showDifference } from "./difference.ts";
import type { Row } from "./rows.ts";
import { visible, widthOf } from "./visible.ts";

const SIDE_WIDTH = "expected  ".length;

/** A table in columns of spaces. Wrong cells are underlined with carets, since a log may have no colour. */
export function tableRows(table: TableExcerpt): Row[] {
  const { columns, rows } = table;
  const grid = [columns, ...rows.map(({ cells }) => cells)].map((cells) => cells.map(visible));
  const widths = columns.map((_, at) => Math.max(...grid.map((cells) => widthOf(cells[at] ?? ""))));
  const padded = (cells: readonly string[]): string[] =>
    cells.map((cell, at) => cell + " ".repeat(at < cells.length - 1 ? (widths[at] ?? 0) - widthOf(cell) + 2 : 0));
  const [heading = [], ...body] = grid;
  const unheaded = (text: string, tone: "quiet" | "bad"): Row[] =>
    text.trim() === ""
      ? []
      : [
          [
            ["quiet", "│".padEnd(SIDE_WIDTH + 2)],
            [tone, text.trimEnd()],
          ],
        ];
  const rest = leftOutOf(table);
  return [
    ...unheaded(padded(heading).join(""), "quiet"),
    ...rows.flatMap(({ side, wrong }, index): Row[] => {
      const cells = body[index] ?? [];
      const tone = side === "expected" || side === "missing" ? "good" : "bad";
      const carets = cells.map((cell, at) => (side === "got" && wrong.includes(at) ? "^".repeat(widthOf(cell)) : ""));
      return [
        [
          ["quiet", `│ ${side.padEnd(SIDE_WIDTH)}`],
          ...padded(cells).map((cell, at) => [wrong.includes(at) ? tone : "plain", cell] as const),
        ],
        ...unheaded(padded(carets).join(""), "bad"),
      ];
    }),
    ...(rest ? [[["quiet", `│ ${rest}`]] satisfies Row] : []),
  ];
}

export function leftOutOf({ moreRows, moreColumns }: TableExcerpt): string | undefined {
  const rest = [moreRows > 0 && counted(moreRows, "more row"), moreColumns > 0 && counted(moreColumns, "more column")];
  return rest.some(Boolean) ? `… ${rest.filter(Boolean).join(" and ")}` : undefined;
}

/** A table stands in for the first difference, unless it hides that: in a cut cell, a column left out, or a look-alike. */
export function differenceBeside({ table, difference }: Verdict): Verdict["difference"] {
  if (table === undefined || difference === undefined) return difference;
  const [wanted, got] = ["expected missing", "got extra"].map((sides) =>
    table.rows.find(({ side }) => sides.includes(side)),
  );
  if (wanted === undefined || got === undefined) return undefined;
  const isHardToSee =
    wanted.wrong.length > 0 && /\(|a tab|a no-break|zero-width/.test(showDifference(difference).remark ?? "");
  const looksTheSame = (at: number): boolean => wanted.cells[at] === got.cells[at];
  return isHardToSee || wanted.wrong.some(looksTheSame) || [...wanted.cells.keys()].every(looksTheSame)
    ? difference
    : undefined;
}
