"""Reads the public data sets that the benchmarks run on. None of them is part of this project."""

import argparse
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hub.cli.local import LocalHub

HALVES = {"tuned on": slice(0, 5), "held out": slice(5, 10)}


@dataclass(frozen=True)
class Conversation:
    """One of LoCoMo's ten (Maharana et al., 2024), without its adversarial questions."""

    speaker: str
    sessions: dict[str, list[dict[str, Any]]]
    questions: list[tuple[str, set[str]]]
    """Each with the ids of the turns that answer it."""
    observations: dict[str, set[str]]
    """Facts, each with the ids of the turns that it was drawn from."""


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that has the data sets")
    return parser


@contextmanager
def fresh_hub(*flags: str) -> Iterator[LocalHub]:
    """Under `scripts/with-workers`, it uses those workers."""
    servers = {
        k: v for k, v in os.environ.items() if k in ("CRYSTAL_HUB_REDIS", "CRYSTAL_HUB_CHROMA")
    }
    with TemporaryDirectory() as folder, LocalHub(Path(folder), *flags, environment=servers) as hub:
        yield hub


def locomo(data: Path) -> list[Conversation]:
    return list(map(_conversation, json.loads((data / "locomo/locomo10.json").read_bytes())))


def unrelated_prompts(data: Path) -> list[str]:
    """Self-Instruct's seed tasks (Wang et al., 2023)."""
    lines = (data / "unrelated_prompts/seed_tasks.jsonl").read_bytes().splitlines()
    return [json.loads(line)["instruction"] for line in lines]


def _conversation(sample: dict[str, Any]) -> Conversation:
    talk = sample["conversation"]
    sessions = {
        name: [_message(turn, talk["speaker_a"], talk[f"{name}_date_time"]) for turn in turns]
        for name, turns in talk.items()
        if isinstance(turns, list)
    }
    known = {message["id"] for messages in sessions.values() for message in messages}
    asked = (
        (qa["question"], _ids(qa["evidence"]) & known) for qa in sample["qa"] if qa["category"] != 5
    )
    noted = (row for day in sample["observation"].values() for rows in day.values() for row in rows)
    return Conversation(
        talk["speaker_a"],
        sessions,
        [(question, evidence) for question, evidence in asked if evidence],
        {fact: _ids(evidence) for fact, evidence in noted},
    )


def _message(turn: dict[str, Any], user: str, when: str) -> dict[str, Any]:
    photo = f" [photo: {turn['blip_caption']}]" if turn.get("blip_caption") else ""
    return {
        "id": turn["dia_id"],
        "role": "user" if turn["speaker"] == user else "assistant",
        "name": turn["speaker"],
        "content": turn["text"] + photo,
        "time": datetime.strptime(when, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC).isoformat(),
    }


def _ids(evidence: object) -> set[str]:
    return set(re.findall(r"D\d+:\d+", str(evidence)))
