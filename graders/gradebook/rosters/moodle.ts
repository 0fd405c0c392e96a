import { isoTime } from "../../submissions/downloads/time.ts";
import { numberIn } from "../sheet.ts";
import { EMAILS, type GradebookFormat, groupReader, idsReader, nameReader } from "./format.ts";

// Moodle translates its headers. These are English, German, French, Spanish, Italian and Dutch.
const IDS = ["Identifier", "ID", "Identifiant", "Identificador", "Identificativo", "Identificatie"];
const NAMES = ["Vollständiger Name", "Nom complet", "Nombre completo", "Nome completo", "Volledige naam"];
const GRADES = ["Grade", "Bewertung", "Note", "Calificación", "Valutazione", "Cijfer"];
export const PARTICIPANT = /^(?:participante?|teilnehmer\D*?|partecipante|deelnemer)[\s_]*(\d*)$/i;

const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME = /^\w+, (\d\d?) (\w+) (\d{4}),? (\d\d?):(\d\d)(?:\s([AP])M)?$/i;

export const moodle: GradebookFormat = {
  name: "Moodle",
  ids: IDS,
  origin: "the assignment's submissions, Download grading worksheet",
  recognises: (sheet) => sheet.rows.some((row) => PARTICIPANT.test(sheet.text(row, sheet.column(...IDS)))),
  reader(sheet) {
    const [id, time] = [sheet.column(...IDS), sheet.column("Last modified (submission)")];
    const [name, group] = [nameReader(sheet, ...NAMES), groupReader(sheet)];
    const aliases = idsReader(sheet, [...EMAILS, "Username", "ID number"]);
    return (row) => ({
      id: /\d+$/.exec(sheet.text(row, id))?.[0] ?? "",
      name: name(row),
      aliases: aliases(row),
      group: group(row),
      submitted: timeIn(sheet.text(row, time)),
    });
  },
  columns(sheet) {
    const index = sheet.column(...GRADES);
    if (index === undefined) return [];
    const most = sheet.column("Maximum Grade") ?? (sheet.column("Grade") === undefined ? index + 1 : undefined);
    const outOf = sheet.rows.map((row) => numberIn(sheet.text(row, most))).find((value) => value !== undefined);
    return [{ index, title: sheet.text(sheet.header, index), outOf }];
  },
};

/** `Tuesday, 3 March 2026, 9:05 PM`. Another language gives no time, and none is guessed. */
function timeIn(text: string): string | undefined {
  const [, day, month = "", year, hour, minute, half] = TIME.exec(text) ?? [];
  const hours = half === undefined ? Number(hour) : (Number(hour) % 12) + (half.toUpperCase() === "P" ? 12 : 0);
  const two = (value: unknown): string => String(value).padStart(2, "0");
  return (
    isoTime(text) ??
    isoTime(`${year}-${two(MONTHS.indexOf(month.toLowerCase()) + 1)}-${two(day)}T${two(hours)}:${minute}`)
  );
}
