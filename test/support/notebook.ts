/** A notebook as Jupyter saves it. A string is a code cell, and an object gives a cell's own fields. */
export function notebook(...cells) {
  const whole = cells.map((cell) => {
    const { source, ...rest } = typeof cell === "string" ? { source: cell } : cell;
    return { cell_type: "code", metadata: {}, outputs: [], source: source.split(/(?<=\n)/), ...rest };
  });
  return JSON.stringify({ cells: whole, metadata: {}, nbformat: 4, nbformat_minor: 4 }, null, 1);
}

export const markdown = (source, more) => ({ cell_type: "markdown", source, ...more });
