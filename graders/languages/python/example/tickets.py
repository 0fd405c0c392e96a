def ticket_price(age):
    return 5 if age < 18 else 9


if __name__ == "__main__":
    age = int(input("Age: "))
    print("Price:", ticket_price(age))
