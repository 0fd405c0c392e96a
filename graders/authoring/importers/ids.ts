const LONGEST = 48;

/** Makes ids out of names. Each call of the result gives an id that it has not given before. */
export function idMaker(): (name: string) => string {
  const given = new Set<string>();
  return (name) => {
    const words = name
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .replace(/([a-z])([A-Z])/g, "$1-$2")
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-");
    const stem = words.slice(0, LONGEST).replace(/^-|-$/g, "") || "test";
    let id = stem;
    for (let count = 2; given.has(id); count++) id = `${stem}-${count}`;
    given.add(id);
    return id;
  };
}
