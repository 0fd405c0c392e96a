function ticketPrice(age) {
  // Your code goes here.
}
