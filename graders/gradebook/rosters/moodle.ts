import { orderOf, readTime } from "../../submissions/downloads/written-time.ts";
import { numberIn, type Sheet } from "../sheet.ts";
import { EMAILS, type GradebookFormat, groupReader, idsReader, nameReader } from "./format.ts";

// Moodle translates its worksheet. These are English, German, French, Spanish, Italian, Dutch and Portuguese.
const IDS = ["Identifier", "ID", "Identifiant", "Identificador", "Identificativo", "Identificatie"];
const NAMES = ["Vollständiger Name", "Nom complet", "Nombre completo", "Nome completo", "Volledige naam"];
const GRADES = ["Grade", "Bewertung", "Note", "Calificación", "Valutazione", "Cijfer", "Nota"];
const STATUSES = ["Status", "Statut", "Estado", "Estatus", "Stato"];
const GROUPS = ["Gruppe", "Groupe", "Grupo", "Gruppo", "Groep"];
const SCALES = ["Scale", "Skala", "Barème", "Escala", "Scala", "Schaal"];
const DRAFT = /^(?:draft|entwurf|brouillon|borrador|bozza|kladwerk|concept|rascunho)\b/i;
const YES = /^(?:yes|ja|oui|s[iíì]|sim)$/i;
const NO = /^(?:no|nein|non|nee|não)$/i;
export const PARTICIPANT = /^(?:participante?|teilnehmer\D*?|partecipante|deelnemer)[\s_]*(\d*)$/i;

export const moodle: GradebookFormat = {
  name: "Moodle",
  ids: IDS,
  origin: "the assignment's submissions, Download grading worksheet",
  recognises: (sheet) => sheet.rows.some((row) => PARTICIPANT.test(sheet.text(row, sheet.column(...IDS)))),
  reader(sheet) {
    const [id, status, time] = [sheet.column(...IDS), sheet.column(...STATUSES), timeColumn(sheet)];
    const [name, group] = [nameReader(sheet, ...NAMES), groupReader(sheet, ...GROUPS)];
    const aliases = idsReader(sheet, [...EMAILS, "Username", "ID number"]);
    const order = orderOf(sheet.rows.map((row) => sheet.text(row, time)));
    return (row) => {
      const written = sheet.text(row, time);
      const read = /\d/.test(written) ? readTime(written, order) : undefined;
      const unread =
        read && "problem" in read ? [`The worksheet's hand-in time, "${written}", could not be read.`] : [];
      return {
        id: /\d+$/.exec(sheet.text(row, id))?.[0] ?? "",
        name: name(row),
        aliases: aliases(row),
        group: group(row),
        submitted: read && "time" in read ? read.time : undefined,
        flags: [...statusFlags(sheet.text(row, status)), ...unread],
      };
    };
  },
  columns(sheet) {
    const index = sheet.column(...GRADES);
    if (index === undefined) return [];
    const most = sheet.column("Maximum Grade") ?? (sheet.column("Grade") === undefined ? index + 1 : undefined);
    const outOf = sheet.rows.map((row) => numberIn(sheet.text(row, most))).find((value) => value !== undefined);
    return [{ index, title: sheet.text(sheet.header, index), outOf }];
  },
  discarding(sheet, { outOf = Infinity }) {
    const [changeable] = columnsAfterGrade(sheet, (cell) => YES.test(cell) || NO.test(cell));
    const hasScale = sheet.column(...SCALES) !== undefined;
    return (row, score) => {
      if (hasScale) return "the assignment is graded on a scale, and Moodle discards a number";
      if (NO.test(sheet.text(row, changeable))) return "the grade is locked in Moodle, which would discard it";
      return score > outOf ? `Moodle discards a grade above its maximum of ${outOf}` : undefined;
    };
  },
};

function statusFlags(status: string): string[] {
  const extension = /Extension granted until: (.+?)(?: - |$)/i.exec(status)?.[1];
  return [
    ...(DRAFT.test(status) ? ["Moodle has this work as a draft: it was never submitted for grading."] : []),
    ...(extension
      ? [`Moodle grants an extension until ${extension}. It counts only if --extensions gives it too.`]
      : []),
  ];
}

/** In every language, two columns of times follow the grade: the submission's, and then the grade's own. */
function timeColumn(sheet: Sheet): number | undefined {
  const named = sheet.column("Last modified (submission)", "Zuletzt geändert (Abgabe)");
  if (named !== undefined || sheet.column("Grade") !== undefined) return named;
  const [first, second] = columnsAfterGrade(sheet, (cell) => cell === "-" || /\d\D.*\d[:h.]\d\d/.test(cell));
  return second === undefined ? undefined : first;
}

function columnsAfterGrade(sheet: Sheet, fits: (cell: string) => boolean): number[] {
  const grade = sheet.column(...GRADES) ?? Infinity;
  return [...sheet.header.values.keys()].filter(
    (index) => index > grade && sheet.rows.every((row) => fits(sheet.text(row, index))),
  );
}
