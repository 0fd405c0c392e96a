"""Turing Machine at the console: python3 game.py 241"""

import sys

VERIFIERS = {
    "A": "Compares the 2nd digit to the value '3' (is it < 3, = 3 or > 3?)",
    "B": "Number of 1s in the code",
    "C": "Checks the 1st digit compared to the 2nd (ie x<y, x=y or x>y)",
    "D": "If there is a number present exactly twice",
}


def parse_code(text):
    """Turns "241" into [2, 4, 1]."""
    if len(text) != 3 or not set(text) <= set("12345"):
        raise ValueError("a code is three digits, each from 1 to 5")
    return [int(digit) for digit in text]


def parse_choices(text):
    """Turns "d,A,c" into ["A", "C", "D"]."""
    letters = text.upper().split(",")
    known = sorted(set(letters) & set(VERIFIERS))
    if len(letters) != 3 or len(known) != 3:
        raise ValueError("choose three different verifiers, such as A,B,D")
    return known


def compare(left, right):
    if left < right:
        return "less"
    return "greater" if left > right else "equal"


def category(letter, code):
    if letter == "A":
        return compare(code[1], 3)
    if letter == "B":
        return code.count(1)
    if letter == "C":
        return compare(code[0], code[1])
    return any(code.count(digit) == 2 for digit in code)


def check(letter, guess, answer):
    """Whether that verifier puts both codes in the same category."""
    return category(letter, guess) == category(letter, answer)


def list_verifiers():
    print("Verifiers:")
    for letter, description in VERIFIERS.items():
        print(f"{letter}) {description}")


def take_turn(code, choices, answer):
    # Both are read before anything is printed, so that a bad turn gives nothing away.
    guess = parse_code(code)
    letters = parse_choices(choices)
    print(f"Results for guess {code}:")
    for letter in letters:
        print(f"{letter}) {str(check(letter, guess, answer)).lower()}")


def play(secret, answer):
    list_verifiers()
    turns = 0
    for line in sys.stdin:
        try:
            match line.split():
                case ["list"]:
                    list_verifiers()
                case ["turn", code, choices]:
                    take_turn(code, choices, answer)
                    turns += 1
                case ["final", code]:
                    won = parse_code(code) == answer
                    print(f"Correct! Turns taken: {turns}" if won else f"Wrong! The code was {secret}")
                    return
                case _:
                    raise ValueError("type list, turn 122 A,B,D or final 122")
        except ValueError as problem:
            print(f"Invalid input: {problem}")


def main():
    try:
        [secret] = sys.argv[1:]
        answer = parse_code(secret)
    except ValueError:
        print("usage: game.py CODE, where CODE is three digits from 1 to 5", file=sys.stderr)
        sys.exit(2)
    play(secret, answer)


if __name__ == "__main__":
    main()
