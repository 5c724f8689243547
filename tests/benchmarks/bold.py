def bold(position):
    target = 25 if position.opponent > position.score else 20
    return "hold" if position.turn_score >= target else "roll"
