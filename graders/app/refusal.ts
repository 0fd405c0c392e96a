/** A request that is not carried out. The message is for the marker, and names no student. */
export class Refusal extends Error {
  override readonly name: string = "Refusal";

  constructor(
    readonly status: 400 | 403 | 404 | 409,
    message: string,
  ) {
    super(message);
  }
}
