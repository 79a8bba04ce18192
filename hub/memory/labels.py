"""Says what a sentence is: a rule or a change, small talk or something worth knowing.

Two small models vote. One reads runs of words, and so knows only the languages that it was trained
on. The other reads the built-in model's vector, and so knows all that this model does. Without a
vector the first decides alone. `training/` fits both.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import cast, get_args

import numpy as np

from hub.text.sentences import LONGEST_SENTENCE, QUOTATION
from vaults.index.vectors import Array
from vaults.pacing import paced
from vaults.statements import Act, Kind, Reach

KINDS: tuple[Kind, ...] = get_args(Kind)
RULE_KINDS: tuple[Kind, ...] = ("hold", "task", "lasting")
HEADS: dict[str, tuple[str, ...]] = {
    "kind": KINDS,
    "worth": ("small talk", "passing", "telling"),
    "stakes": ("ordinary", "vital"),
    "request": ("general", "personal", "recollecting"),
    "act": get_args(Act),
    "reach": get_args(Reach),
    "span": ("fleeting", "enduring"),
    "about": ("person", "work"),
    "topic": (
        *("no topic", "home", "contact", "job", "health", "diet", "family"),
        *("belongings", "taste", "appointment", "tooling"),
    ),
}
"""Each head chooses among its classes. The weights have a column for each class."""
CLASSES = [name for classes in HEADS.values() for name in classes]
SPANS = [slice(*ends) for ends in pairwise(accumulate(map(len, HEADS.values()), initial=0))]
LEAST_STANDING = 0.3
"""The standing from which a statement may be in the profile."""
WEIGHTS_FILE = Path(__file__).with_name("labels.npz")

_START, _END = "^", "$"
_CODE = re.compile(r"`[^`]*`|\S*\w[/\\_]\w\S*|\b\w+\.[a-z]{1,4}\b")
_TOKEN = re.compile(r"[\u3040-\u9fff]|[^\W\d\u3040-\u9fff]+(?:'[a-z]+)?|\d+|[?,;:—–\n]| - ")
_PUNCTUATION = str.maketrans("’ё，、？：；", "'е,,?:;")
_BREAKS = (",", ";", ":", "—", "–", "\n", " - ")
_JOINERS = ("but", "so", "но", "а")
_INFLECTED = re.compile(r"[а-я]{4,}|\w{2,}ing")
_SPELLED_OUT = {"don't": "do not", "dont": "do not", "can't": "can not", "cannot": "can not"}
_SIGN = 0.15  # Acts are so rare in training that this chance is a sure sign of one.
_PLEA = 0.35  # A plea needs more, since a false one hides something.
_REASONS = 3
_MATRICES = ("by_words", "hidden", "by_meaning")


@dataclass(frozen=True)
class Label:
    """What the heads say of one sentence."""

    kind: Kind
    score: float
    """How likely it is to be a rule."""
    remark: float = 1
    """How likely it is to be a plain remark, which orders nothing and changes nothing."""
    tells: float = 0
    """From -1 for small talk to 1 for a fact about the user or their work."""
    vital: float = 0
    """How likely it is to be about health or safety."""
    personal: float = 0
    """How likely it is, as a request, to depend on who asks and on what they said before."""
    change: float = 0
    """How likely it is to change something that was said before."""
    lasts: float = 0
    """How likely it is to be a lasting rule."""
    act: Act = "plain"
    reach: Reach = "here"
    standing: float = 0
    """How much it deserves a place in the profile: it tells, it stays true, and it may be vital."""
    of_work: float = 0
    """How likely it is to be about a project, and not about the person."""
    topic: str = ""
    recollects: float = 0
    """How likely it is, as a request, to ask for what the model itself once said."""


@dataclass(frozen=True)
class Labeller:
    """The trained weights of both models, and the thresholds that were chosen for them."""

    rows: Mapping[str, int]
    """The row of `by_words` for each run of words. The last row is the bias."""
    by_words: Array
    hidden: Array
    by_meaning: Array
    """The two layers that read a vector. The last row of each is its bias."""
    trust: float
    """The weight of the words' vote, in a sentence whose words are all known."""
    rule: float
    lasting: float
    """The chances from which a statement is a rule, and one for later sessions too."""
    common: frozenset[str]
    """The terms that many sessions have, and that therefore say little about a subject."""
    pleading: frozenset[str]
    """The words of pleas to forget, less those of their subjects."""

    def label(self, texts: Sequence[str], vectors: Array | None = None) -> list[Label]:
        """`vectors` have to be the built-in model's."""
        rows = zip(texts, self.chances(texts, vectors).tolist(), strict=True)
        return [self._label(text, dict(zip(CLASSES, row, strict=True))) for text, row in rows]

    def chances(self, texts: Sequence[str], vectors: Array | None) -> Array:
        """A row for each text, with the chance of each of `CLASSES` within its head."""
        logits = np.empty((len(texts), len(CLASSES)), np.float32)
        trust = np.empty((len(texts), 1), np.float32)
        for n, text in enumerate(paced(texts)):
            found = runs_of(text[:LONGEST_SENTENCE])
            known = [self.rows[run] for run in found if run in self.rows]
            logits[n] = self.by_words[known].sum(axis=0) * damping(found) + self.by_words[-1]
            trust[n] = self.trust * (len(known) / len(found)) ** 0.5
        if vectors is not None:
            hidden = np.maximum(vectors @ self.hidden[:-1] + self.hidden[-1], 0)
            by_meaning = hidden @ self.by_meaning[:-1] + self.by_meaning[-1]
            logits = trust * logits + (1 - trust) * by_meaning
        odds = np.exp(logits.clip(-40, 40))
        return np.hstack([odds[:, span] / odds[:, span].sum(1, keepdims=True) for span in SPANS])

    def why(self, text: str, kind: Kind, score: float) -> str:
        """Names the words that weigh most toward its kind."""
        toward = self.by_words[:, CLASSES.index(kind)] - self.by_words[:, CLASSES.index("none")]
        weights = {run: toward[self.rows[run]] for run in runs_of(text) if run in self.rows}
        strongest = sorted((run for run in weights if weights[run] > 0), key=lambda r: -weights[r])
        phrases: list[str] = []
        for phrase in (run.strip(f"{_START}{_END} ") for run in strongest[: 2 * _REASONS]):
            is_said = phrase and phrase in " ".join(_words(text))
            if is_said and not any(phrase in old or old in phrase for old in phrases):
                phrases.append(phrase)
        by = ", ".join(f"“{phrase}”" for phrase in phrases[:_REASONS]) or "its meaning"
        return f"{score:.0%} likely a rule, by {by}"

    def _label(self, text: str, chances: dict[str, float]) -> Label:
        if len(text) > LONGEST_SENTENCE:
            return Label("none", 0)
        score = sum(chances[kind] for kind in RULE_KINDS)
        if score < self.rule:
            kind = max((kind for kind in KINDS if kind not in RULE_KINDS), key=chances.__getitem__)
        elif chances["lasting"] >= self.lasting:
            kind = "lasting"
        else:
            kind = "hold" if chances["hold"] > score / 2 else "task"
        act, reach = (_likeliest(chances, head, _SIGN) for head in ("act", "reach"))
        topic = _likeliest(chances, "topic", 0.3)
        act = "plain" if act == "plea" and chances[act] < max(_PLEA, chances["lasting"]) else act
        return Label(
            *(kind, score, chances["none"], chances["telling"] - chances["small talk"]),
            *(chances["vital"], 1 - chances["general"], chances["change"], chances["lasting"]),
            act=cast(Act, act),
            reach=cast(Reach, reach),
            standing=chances["telling"] * chances["enduring"] * (1 + chances["vital"]),
            of_work=chances["work"],
            recollects=chances["recollecting"],
            topic=topic.removeprefix("no topic"),
        )


def _likeliest(chances: dict[str, float], head: str, least: float) -> str:
    """The head's first class, unless another has the `least` chance."""
    usual, *others = HEADS[head]
    best = max(others, key=chances.__getitem__)
    return best if chances[best] >= least else usual


@cache
def shipped() -> Labeller:
    with np.load(WEIGHTS_FILE) as data:
        rows = {run: n for n, run in enumerate(json.loads(data["runs"].tobytes()))}
        words, hidden, meaning = (data[name].astype(np.float32) for name in _MATRICES)
        trust, rule, lasting = data["thresholds"].tolist()
        common, pleading = (frozenset(data[name].tolist()) for name in ("common", "pleading"))
    return Labeller(rows, words, hidden, meaning, trust, rule, lasting, common, pleading)


@lru_cache(maxsize=8192)
def by_words(text: str) -> Label:
    return shipped().label([text])[0]


def tells(text: str, stored: float | None) -> float:
    """Gives the stored `Label.tells` or, until the model has read the sentence, a guess."""
    return by_words(text).tells if stored is None else stored


def is_small_talk(text: str, stored: float | None) -> bool:
    return tells(text, stored) < -0.5


def runs_of(text: str) -> list[str]:
    """Words and pairs of words, and how each clause starts."""
    tokens = [_START]
    for word in _words(text):
        tokens += [_START] if word in _BREAKS else [word, _START] if word in _JOINERS else [word]
    tokens.append(_END)
    found = [*tokens[1:-1], *map(" ".join, pairwise(tokens))]
    found += (" ".join(tokens[n : n + 3]) for n, token in enumerate(tokens) if token == _START)
    # An ending tells an order from a report, whatever the verb.
    found += (f"{a} ~{b[-2:]}" for a, b in pairwise(tokens) if _INFLECTED.fullmatch(b))
    return list(dict.fromkeys(found))


def damping(runs: Sequence[str]) -> float:
    """A long sentence has more chances to hold a telling word by accident."""
    return float(len(runs) ** -0.25)


def _words(text: str) -> list[str]:
    """What is quoted is not the speaker's own wording."""
    text = QUOTATION.sub(" _quote ", _CODE.sub(" _code ", text.lower().translate(_PUNCTUATION)))
    spelled = (_SPELLED_OUT.get(w, w) if not w.isdecimal() else "0" for w in _TOKEN.findall(text))
    return [part for word in spelled for part in (word.split() if word not in _BREAKS else [word])]
