"""Games in the save folder, a day apart."""

import os

from helpers import cli

DAY = 86_400


def play(command, answers=""):
    os.makedirs("home", exist_ok=True)
    path = f"home/{len(os.listdir('home')):03}.jsonl"
    result = cli(f"{command} --json --save {path}", answers, status=None)
    os.utime(path, (DAY * len(os.listdir("home")),) * 2)
    return path, result.events
