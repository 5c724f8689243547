import random

names, scores, seat = ["Player One", "Player Two"], [0, 0], random.randint(0, 1)
while max(scores) < 100:
    seat = 1 - seat
    for name, score in zip(names, scores, strict=True):
        print(f"{name}'s score: {score}")
    print(f"It's {names[seat]}'s turn")
    points = 0
    while points < 20 and scores[seat] + points < 100:
        face = random.randint(1, 6)
        print("- rolled a", face)
        if face == 1:
            print("Pigged out!")
            points = 0
            break
        points += face
    print("Total turn score =", points)
    scores[seat] += points
print(f"Final score: {scores[0]} vs {scores[1]}")
print(names[seat], "wins!")
