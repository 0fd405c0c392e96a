const TIME =
  /^(\d{4})-?(\d\d)-?(\d\d)[T _-]?(\d\d)[:._-]?(\d\d)(?:[:._-]?(\d\d)(?:\.\d+)?)? ?(?:(Z|UTC)|([+-]\d\d):?(\d\d)?)?$/;

/** A date and time written from the year down, as ISO 8601. It has an offset only if the text has one. */
export function isoTime(text: string): string | undefined {
  const match = TIME.exec(text.trim());
  if (match === null) return undefined;
  const [, year, month, day, hour, minute, second = "00", utc, hours, minutes = "00"] = match;
  const local = `${year}-${month}-${day}T${hour}:${minute}:${second}`;
  if (new Date(`${local}Z`).toJSON()?.slice(0, 19) !== local) return undefined;
  return local + (utc === undefined ? (hours === undefined ? "" : `${hours}:${minutes}`) : "Z");
}
