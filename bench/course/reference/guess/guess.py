SECRET = 37


def answer(guess):
    if guess == SECRET:
        return "Right"
    return "Higher" if guess < SECRET else "Lower"


tries = 0
reply = ""
while reply != "Right":
    tries += 1
    reply = answer(int(input("Guess: ")))
    print(reply)
print(f"You took {tries} tries.")
