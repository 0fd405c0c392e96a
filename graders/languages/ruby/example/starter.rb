def ticket_price(age)
  # Your code goes here.
end
