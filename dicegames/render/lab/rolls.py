"""`roll`: a row of dice in any format, a block at a time."""

from collections.abc import Iterable

from dicegames.engine.dice import FACES
from dicegames.render.data import Format, json_line
from dicegames.render.screen.streams import Stream
from dicegames.render.words import rolled

DIGITS = bytes.maketrans(bytes(FACES), b"123456")
MOST_DRAWN = 10

Faces = bytes | bytearray


def per_die(template: str, faces: Faces) -> bytes:
    """The template once per die, with the face in place of its 0."""
    line = template.encode()
    lines = bytearray(line * len(faces))
    lines[line.index(b"0") :: len(line)] = faces.translate(DIGITS)
    return bytes(lines)


def show_rolls(
    stream: Stream, output: Format, seed: str | None, count: int, chunks: Iterable[Faces]
) -> None:
    if output == "text" and stream.terminal and count <= MOST_DRAWN:
        draw_rolls(stream, b"".join(chunks))
        return
    templates = {"text": rolled([0], stream.marks) + "\n", "json": ", 0", "csv": "%d,0\n"}
    if output == "json":
        stream.write(json_line({"seed": seed, "rolls": []}).removesuffix("]}\n"))
    elif output == "csv":
        stream.line("number,face")
    done = 0
    for faces in chunks:
        data = per_die(templates.get(output, "0\n"), faces)
        if output == "csv":
            data %= tuple(range(done + 1, done + len(faces) + 1))
        data = data if done else data.removeprefix(b", ")
        if stream.terminal:
            stream.write(data.decode())
        else:
            stream.send(data)
        done += len(faces)
    if output == "json":
        stream.line("]}")


def draw_rolls(stream: Stream, faces: bytes) -> None:
    from dicegames.render.screen.dice_art import Die, draw_dice, size_to_fit

    terminal = stream.rich
    dice = [Die(face, "accent") for face in faces]
    terminal.show(*draw_dice(terminal, dice, size_to_fit(terminal, len(dice))))
    for face in faces:
        stream.say(rolled([face], stream.marks))
