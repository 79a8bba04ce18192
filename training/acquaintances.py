"""Scenes of two people who return to the same subjects, so that most mentions answer nothing."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from itertools import cycle
from pathlib import Path
from random import Random

from training.examples import FOLDS
from training.scene import NAMES, TODAY, Ask, Scene, dated, say
from vaults.index.terms import content_terms, words

TALKS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["talks"]


@dataclass(frozen=True)
class Turn:
    """One line of `acquaintances.toml`."""

    speaker: str
    text: str
    crystal: str
    questions: list[str]


class Acquaintances:
    """One talk, as the sessions in which it was said or as the crystals written of it."""

    def __init__(self, number: int, chance: Random) -> None:
        self.fold, self._number, self._chance = number % FOLDS, number, chance
        self._names = chance.sample(NAMES, len(NAMES))
        self._sessions = _sessions(TALKS[number], *self._names[:2])

    def talking(self, small_talk: list[list[str]]) -> Scene:
        """With `small_talk`, each session goes on with some, and others have nothing else."""
        scene, chance, answers = Scene(self.fold), self._chance, defaultdict(list)
        time, names = TODAY - timedelta(days=500), self._names[:2]
        roles = dict(zip(names, ("user", "assistant"), strict=True))
        for turns in self._sessions:
            for own in [turns, [], []] if small_talk else [turns]:
                time += timedelta(days=chance.randrange(5, 18))
                filler = chance.choice(small_talk)[4:16] if small_talk else []
                said = [(turn.speaker, turn.text) for turn in own]
                said += ((names[n % 2], text) for n, text in enumerate(filler))
                scene.sessions.append([say(roles[who], text, time, name=who) for who, text in said])
                for turn in own:
                    for question in turn.questions:
                        answers[question].append((turn.text, time))
        for question, found in answers.items():
            is_of_one_day = len(found) == 1 and not question.startswith("When")
            text = dated(question, found[0][1], chance) if is_of_one_day else question
            scene.asks.append(Ask(text, "dialogues", tuple(answer for answer, _ in found)))
        return scene

    def noted(self, others: int, unrelated: list[Ask]) -> Scene:
        """The vault also has the crystals of so many `others` of the talks, under other names."""
        scene, answers = Scene(self.fold), defaultdict(list)
        for n in range(others + 1):
            talk = TALKS[(self._number + n) % len(TALKS)]
            for turns in _sessions(talk, *self._names[2 * n : 2 * n + 2]):
                for turn in (turn for turn in turns if turn.crystal != "-"):
                    scene.crystals.append(turn.crystal)
                    for question in turn.questions if n == 0 else []:
                        answers[question].append(turn.crystal)
        scene.asks += (Ask(q, "crystals of dialogues", (*found,)) for q, found in answers.items())
        scene.asks += (Ask(ask.text, "unrelated to crystals") for ask in unrelated)
        return scene


def exchanges(fold: int, talks: list[list[str]], chance: Random) -> Scene:
    """Asks for turns as one half remembers them.

    A question has one word of its turn, two of the turns that led to it, and one from elsewhere.
    """
    scene, names = Scene(fold), chance.sample(NAMES, 2)
    for turns in talks:
        time = TODAY - timedelta(days=chance.randrange(5, 400))
        speakers = cycle(zip(("user", "assistant"), names, strict=True))
        said = zip(speakers, turns, strict=False)
        scene.sessions.append([say(role, text, time, name=name) for (role, name), text in said])
        for n in chance.sample(range(2, len(turns)), 3):
            before, own = _telling_words(turns[n - 2 : n]), _telling_words([turns[n]])
            if min(len(before), len(own)) >= 6:
                stray = _telling_words(chance.choice(talks))
                chosen = _some(before, 2, chance) + _some(own, 1, chance) + _some(stray, 1, chance)
                text = f"What did {names[n % 2]} say about {' '.join(chosen)}?"
                scene.asks.append(Ask(text, "exchanges", (turns[n],)))
    return scene


def _telling_words(turns: list[str]) -> list[str]:
    return [word for word in words(" ".join(turns)) if content_terms(word)]


def _some(words: list[str], count: int, chance: Random) -> list[str]:
    return [words[n] for n in sorted(chance.sample(range(len(words)), count))]


def _sessions(talk: str, a: str, b: str) -> list[list[Turn]]:
    def turn(line: str) -> Turn:
        text, *rest = line[2:].split(" | ")
        return Turn(a if line[0] == "a" else b, text, rest[0] if rest else "-", rest[1:])

    sessions = talk.format(a=a, b=b).strip().split("\n\n")
    return [list(map(turn, session.splitlines())) for session in sessions]
