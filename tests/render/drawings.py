"""Reading dice off a screen."""

import re

FRAME = "╭╮╰╯│●"


def dice_on(screen):
    """Return the face of each die, in reading order. Any part of a torn drawing is a failure."""
    lines = screen.splitlines()
    leftovers = [list(line) for line in lines]
    faces = []
    for top, line in enumerate(lines):
        for edge in re.finditer("╭─+╮", line):
            left, right = edge.span()
            bottom = top + 1
            while bottom < len(lines) and re.fullmatch("│.*│", lines[bottom][left:right]):
                bottom += 1
            box = [row[left:right] for row in lines[top : bottom + 1]]
            assert re.fullmatch("╰─+╯", box[-1]), f"a torn drawing on line {top}:\n{screen}"
            if pips := "".join(box).count("●"):
                assert len(box) == 5, f"a torn die on line {top}:\n{screen}"
                faces.append(pips)
            for row in leftovers[top : bottom + 1]:
                row[left:right] = " " * (right - left)
    scraps = [row for row in leftovers if set(row) & set(FRAME)]
    assert not scraps, f"scraps of a drawing:\n{screen}"
    return faces
