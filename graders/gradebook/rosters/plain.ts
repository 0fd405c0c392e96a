import { EMAILS, groupReader, idsReader, nameReader, type RosterFormat } from "./format.ts";

/** The first of these that a row has is its id, and the rest are other ways to name the student. */
export const PLAIN_IDS = [
  ...["id", "student", "student id", "student number", "student no", "sid", "user id", "identifier", "id number"],
  ...["username", "user", "login", "netid", "github", "github username", ...EMAILS],
];

export const plain: RosterFormat = {
  recognises: () => true,
  reader(sheet) {
    // Beside a column of ids, `student` holds names.
    const named = sheet.column("id", "student id", "student number", "student no", "sid") !== undefined;
    const ids = idsReader(
      sheet,
      PLAIN_IDS.filter((column) => !named || column !== "student"),
    );
    const [name, group] = [nameReader(sheet, ...(named ? ["student"] : [])), groupReader(sheet)];
    const hasIds = sheet.column(...PLAIN_IDS) !== undefined;
    return (row) => {
      const [id = hasIds ? "" : (name(row) ?? ""), ...aliases] = ids(row);
      return { id, name: name(row), aliases, group: group(row) };
    };
  },
};
