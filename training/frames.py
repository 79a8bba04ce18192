"""Draws sentences from the model-written frames in this folder."""

import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

DRAWS = 12  # Sentences from a frame, for each wording of its widest choice.
UNKNOWN_SHARE = 0.35


def drawn(file: str) -> Iterator[tuple[str, str, int]]:
    """Each sentence with the name of its section, and the number of its frame."""
    table = tomllib.loads(Path(__file__).with_name(file).read_text("utf-8"))
    slots = {name: re.split(r"[|\n]", text.strip("\n")) for name, text in table["slots"].items()}
    chance = random.Random(0)

    def filler(slot: re.Match[str]) -> str:
        """Some are words that nothing else has, so that a frame holds with any subject."""
        if slot[1] in table["open"] and chance.random() < UNKNOWN_SHARE:
            return "".join(chance.choices("bcdfghklmpqvxz", k=6))
        return chance.choice(slots[slot[1]])

    for section, frames in table["kinds"].items():
        for number, frame in enumerate(frames.strip().splitlines()):
            wordings = max(5, *(len(choice.split("|")) for choice in frame.split("(")))
            for _ in range(DRAWS * wordings):
                text = frame
                while choice := re.search(r"\(([^()]*)\)", text):
                    text = text.replace(choice[0], chance.choice(choice[1].split("|")), 1)
                while "{" in text:
                    text = re.sub(r"{(\w+)}", filler, text)
                yield text, section, number


def wording(file: str, first_class: str) -> str:
    """The words of the frames of that class, without those that fill their slots."""
    table = tomllib.loads(Path(__file__).with_name(file).read_text("utf-8"))
    own = (frames for name, frames in table["kinds"].items() if name.startswith(first_class))
    return re.sub(r"{\w+}", " ", "".join(own).replace("{lead}", f" {table['slots']['lead']} "))
