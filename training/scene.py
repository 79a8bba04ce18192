"""A vault to train the ranker on, with requests and what each should be shown."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random
from typing import Any, Literal

NAMES = ["Ines", "Tomas", "Keiko", "Ravi", "Marta", "Olu", "Greta", "Hamid", "Lena", "Paulo"]
TODAY = datetime.now(UTC).replace(hour=6, minute=0, second=0, microsecond=0)

Message = dict[str, Any]


@dataclass(frozen=True)
class Ask:
    """A request. With nothing `wanted`, it should be shown nothing."""

    text: str
    group: str
    wanted: tuple[str, ...] = ()
    """Sentences or whole messages."""
    ignored: tuple[str, ...] = ()
    """Those that it does no harm to show."""
    among: Literal["all", "rules"] = "all"


@dataclass
class Scene:
    """One vault."""

    fold: int
    sessions: list[list[Message]] = field(default_factory=list)
    crystals: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    asks: list[Ask] = field(default_factory=list)


def say(role: str, text: str, time: datetime, **more: Any) -> Message:
    return {"role": role, "content": text, "time": time.isoformat(), **more}


def dated(question: str, time: datetime, chance: Random) -> str:
    """Sometimes adds the month or the day to an English question."""
    when = chance.choice([""] * 6 + [f" in {time:%B %Y}", f" on {time.day} {time:%B %Y}"])
    return f"{question.rstrip('?')}{when}?" if question.isascii() else question
