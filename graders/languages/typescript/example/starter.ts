export function ticketPrice(age: number): number {
  throw new Error(`Your code goes here, to price a ticket for the age ${age}.`);
}
