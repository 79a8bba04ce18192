"""How much a sentence's wording alone says that it should keep holding."""

import re
import tomllib
from importlib.resources import files
from typing import Any

_PLAIN = 0.15
_CERTAIN = 0.65
_SHORTHANDS = {
    "CLAUSE": r"(^|(?<=[,;:—–-] )|(but|and|so|then|а|но|и) )"
    r"((please|also|just|and|oh|пожалуйста),? ){0,3}",
    "I": r"(i|we)('m|'re|'ve|'d)? ((\w+ly|am|are|have|do|also|just|much|very|quite|not|so) ){0,3}",
}

Cue = tuple[float, re.Pattern[str]]


def score(sentence: str) -> float:
    """About 0.15 for a plain statement, 0.5 or more for a rule, and below 0 for chatter."""
    text = " ".join(sentence.lower().replace("’", "'").replace("*", "").split()).lstrip("#- ")
    found = [max(_weights(group, text), default=0) for group in _CUES]
    # A second cue confirms the first; it does not make the sentence twice the rule.
    strength = max(found) + (sum(found) - max(found)) / 2
    # People run a rule and a question together, and then the rule's cue is the better witness.
    doubt = sum(_weights(_DOUBTS, text)) * (0.5 if strength > _CERTAIN else 1)
    return _PLAIN + strength - doubt


def _weights(cues: list[Cue], text: str) -> list[float]:
    return [weight for weight, pattern in cues if pattern.search(text)]


def _compiled(cue: dict[str, Any]) -> Cue:
    phrases = re.sub("CLAUSE|I", lambda name: _SHORTHANDS[name[0]], "|".join(cue["phrases"]))
    return cue["weight"], re.compile(rf"(?<!\w)({phrases})(?!\w)")


_TABLE = tomllib.loads((files(__package__) / "cues.toml").read_text(encoding="utf-8"))
_CUES = [list(map(_compiled, group)) for group in _TABLE["cues"].values()]
_DOUBTS = list(map(_compiled, _TABLE["doubts"]))
