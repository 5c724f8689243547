"""Show the dice of `roll` in any format. There may be a billion, so they come in chunks."""

from collections.abc import Iterable

from dicegames.engine.dice import FACES
from dicegames.render.data import Format, json_line
from dicegames.render.screen.streams import Stream
from dicegames.render.words import rolled

DIGIT_OF_FACE = bytes.maketrans(bytes(FACES), b"123456")  # a table for `bytes.translate`
MOST_DRAWN = 10  # with more dice, a terminal gets only the words

Faces = bytes | bytearray


def show_rolls(
    stream: Stream, output: Format, seed: str | None, count: int, chunks: Iterable[Faces]
) -> None:
    """Show `count` dice, which are the faces in these chunks."""
    if output == "json":
        show_json(stream, seed, chunks)
    elif output == "csv":
        show_csv(stream, chunks)
    elif output == "text" and stream.can_draw and count <= MOST_DRAWN:
        draw_rolls(stream, b"".join(chunks))
    else:
        # The 0 is a placeholder, which `for_each_die` replaces with each face.
        line = rolled([0], stream.punctuation) if output == "text" else "0"
        for faces in chunks:
            write(stream, for_each_die(line + "\n", faces))


def show_json(stream: Stream, seed: str | None, chunks: Iterable[Faces]) -> None:
    """Write one JSON object, filling in its list of rolls a chunk at a time."""
    ending = "]}"
    without_rolls = json_line({"seed": seed, "rolls": []})
    stream.write(without_rolls.removesuffix(ending + "\n"))
    is_first = True
    for faces in chunks:
        items = for_each_die(", 0", faces)
        if is_first:
            items = items.removeprefix(b", ")
            is_first = False
        write(stream, items)
    stream.line(ending)


def show_csv(stream: Stream, chunks: Iterable[Faces]) -> None:
    """Write a header, and then each die's number and face."""
    stream.line("number,face")
    done = 0
    for faces in chunks:
        unnumbered = for_each_die("%d,0\n", faces)
        numbers = tuple(range(done + 1, done + len(faces) + 1))
        write(stream, unnumbered % numbers)
        done += len(faces)


def for_each_die(template: str, faces: Faces) -> bytes:
    """Return a copy of the template for each die, with the face in place of its 0."""
    one_copy = template.encode()
    copies = bytearray(one_copy * len(faces))
    # The 0s are evenly spaced, so one slice replaces them all. That is far quicker than a loop.
    first_zero = one_copy.index(b"0")
    copies[first_zero :: len(one_copy)] = faces.translate(DIGIT_OF_FACE)
    return bytes(copies)


def write(stream: Stream, data: bytes) -> None:
    """Write UTF-8 text. A pipe or file takes the bytes as they are, which saves decoding them."""
    if stream.can_draw:
        stream.write(data.decode())
    else:
        stream.send(data)


def draw_rolls(stream: Stream, faces: bytes) -> None:
    """Draw the dice on a terminal, and then say what each one is."""
    from dicegames.render.screen.dice_art import DrawnDie, draw_dice, size_to_fit

    terminal = stream.terminal
    dice = [DrawnDie(face, "accent") for face in faces]
    size = size_to_fit(terminal, len(dice))
    terminal.show(*draw_dice(terminal, dice, size))
    for face in faces:
        stream.say(rolled([face], stream.punctuation))
