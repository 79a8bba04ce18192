"""Search among 1,000 events and among 100,000, ingest, and disk, through the SDK over HTTP.

The 1,000 are turns of LoCoMo, and the queries are its questions. The 100,000 are prepared: all of
LoCoMo's turns again and again, each time with seeded noise on their real vectors.
"""

import time
from itertools import pairwise, product
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from corpora import arguments, fresh_hub, locomo
from timing import Clock

from agent_sdk import Agent
from agent_sdk.models import Mode
from hub.cli.local import LocalHub
from vaults.backends.sqlite.database import open_vault
from vaults.index.vectors import Batch, unit
from vaults.sessions.events import Draft
from vaults.vault import Vault

SMALL, LARGE, QUERIES, SESSION = 1000, 100_000, 80, 25
NOISE = 0.03


def main() -> None:
    conversations, clock = locomo(arguments(__doc__).parse_args().data), Clock()
    turns = [m | {"id": None} for c in conversations for day in c.sessions.values() for m in day]
    questions = [question for c in conversations[:2] for question, _ in c.questions][:QUERIES]
    texts = [f"{message['name']}: {message['content']}" for message in turns]
    with fresh_hub() as hub:
        hub.client.agent("large").ingest("s", turns[-1:], wait=True)
        started = time.perf_counter()
        for n in range(0, SMALL, SESSION):
            hub.client.agent("small").ingest(f"s{n}", turns[n : n + SESSION])
        hub.client.agent("small").ingest("s", [], wait=True)
        ours, started = SMALL / (time.perf_counter() - started), time.perf_counter()
        vectors = [clock.embedder.embed(texts[:SMALL], "passage")]
        alone = SMALL / (time.perf_counter() - started)
        print(
            f"ingest: {ours:.0f} events a second, {ours / alone:.2f}x the embedder alone (min 0.8)"
        )
        search(hub, clock, "small", questions, 1.5)

        known = np.concatenate([*vectors, clock.embedder.embed(texts[SMALL:], "passage")])
        for sizes in pairwise((0, 10_000, 30_000, LARGE)):
            hub.stop()
            prepare(hub.data / "vaults/large", turns, known, range(*sizes, SMALL))
            hub.start()
            hub.client.agent("large").ingest("s", [], wait=True)
            exact_or_beam(hub.client.agent("large"), questions[:40])
        search(hub, clock, "large", questions, 5)
    for way in ("in bulk", "turn by turn", "as crystals"):
        disk(way, turns[:400], turns[400:800])


def search(hub: LocalHub, clock: Clock, name: str, questions: list[str], target: float) -> None:
    agent = hub.client.agent(name)
    label = f"search among {agent.index_status().passages} passages"
    clock.times.pop("floor", None)
    for question in questions:
        with clock.timing(label):
            found = agent.search(question)
        assert not found.degraded, found.degraded
        clock.time_the_floor(question)
    clock.report(label, clock["floor"], target)


def exact_or_beam(agent: Agent, questions: list[str]) -> None:
    times: dict[Mode, list[float]] = {"vector": [], "beam": []}
    for question, (mode, taken) in product(questions, times.items()):
        started = time.perf_counter()
        agent.search(question, mode=mode)
        taken.append(time.perf_counter() - started)
    ratio = median(times["vector"]) / median(times["beam"])
    print(f"among {agent.tree().root.passages} vectors, exact takes {ratio:.2f}x the beam's time")


def prepare(folder: Path, turns: list[dict[str, Any]], vectors: Any, starts: range) -> None:
    vault, random = Vault(folder.name, open_vault(folder)), np.random.default_rng(starts.start)
    for start in starts:
        rows = np.arange(start, start + SMALL) % len(turns)
        with vault.db.transaction():
            for n, turn in enumerate((turns[row] for row in rows), start):
                draft = Draft(
                    turn, str(n), turn["role"], f"{turn['content'][:780]} {n}", turn["name"]
                )
                vault.streams.open(f"s{n // SESSION}").append(draft)
            # Their sentences would take an hour to embed.
            vault.passages.add_sentences({id: [] for id, *_ in vault.passages.unsplit(2 * SMALL)})
            ids = list(vault.vectors.unembedded(SMALL))
            noise = NOISE * random.standard_normal(vectors[rows].shape)
            vault.vectors.store(ids, Batch(ids, unit(vectors[rows] + noise)))
    vault.close()


def disk(way: str, *halves: list[dict[str, Any]]) -> None:
    """What the second half adds, so that the fixed size of empty databases does not count."""
    sizes, passages, history = [], [], list[dict[str, Any]]()
    with fresh_hub() as hub:
        for half in halves:
            agent = hub.client.agent("a")
            session = agent.session("s", budget=8000)
            for turn in half:
                history.append({"role": turn["role"], "content": turn["content"]})
                if way == "turn by turn" and turn["role"] == "user":
                    session.window(history)
                elif way == "turn by turn":
                    session.output(turn["content"])
                elif way == "as crystals":
                    agent.write(turn["content"])
            agent.ingest("s", half if way == "in bulk" else [], wait=True)
            passages.append(agent.index_status().passages)
            hub.stop()
            sizes.append(sum(path.stat().st_size for path in hub.data.rglob("*") if path.is_file()))
            hub.start()
    beyond = sizes[1] - sizes[0] - sum(len(turn["content"].encode()) for turn in halves[1])
    print(
        f"disk, {way}: {beyond / (passages[1] - passages[0]) / 1000:.1f} KB a passage beyond its "
        f"text (max 10), {beyond / len(halves[1]) / 1000:.1f} KB a message"
    )


if __name__ == "__main__":
    main()
