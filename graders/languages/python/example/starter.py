def ticket_price(age):
    pass  # Your code goes here.
