"""One system's side of `peers.py` and `weeks.py`. It runs in that system's own environment."""

import json
import sys
import time
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any

Sessions = dict[str, list[dict[str, str]]]


class Mem0:
    """With `infer=False`, on its default store, with fastembed for vectors and for BM25."""

    def __init__(self, model: str) -> None:
        from mem0 import Memory
        from mem0.embeddings import fastembed

        fastembed.TextEmbedding = partial(fastembed.TextEmbedding, specific_model_path=model)
        store = {"path": str(Path.home() / "qdrant"), "embedding_model_dims": 384, "on_disk": True}
        embedder = {"model": "sentence-transformers/all-MiniLM-L6-v2"}
        self._memory = Memory.from_config(
            {
                "embedder": {"provider": "fastembed", "config": embedder},
                "vector_store": {"provider": "qdrant", "config": store},
                "llm": {"provider": "openai", "config": {"api_key": "never used"}},
            }
        )

    def ingest(self, owner: str, sessions: Sessions) -> None:
        for turn in (turn for turns in sessions.values() for turn in turns):
            self._memory.add(
                _text(turn), user_id=owner, metadata={"turn": turn.get("id", "")}, infer=False
            )

    def search(self, owner: str, question: str) -> list[str]:
        found = self._memory.search(question, top_k=10, filters={"user_id": owner})["results"]
        return [hit["metadata"]["turn"] for hit in found]

    def texts(self, owner: str, question: str) -> list[str]:
        found = self._memory.search(question, top_k=200, filters={"user_id": owner})["results"]
        return [hit["memory"] for hit in found]


class MemPalace:
    """A drawer for each turn, added a session at a time as its miner adds a file."""

    def __init__(self, _: str) -> None:
        from mempalace import palace, searcher

        self._path = str(Path.home() / "palace")
        self._drawers, self._search = palace.get_collection(self._path), searcher.search_memories

    def ingest(self, owner: str, sessions: Sessions) -> None:
        for room, turns in sessions.items():
            self._drawers.upsert(
                documents=list(map(_text, turns)),
                ids=[f"{owner} {turn['id']}" for turn in turns],
                metadatas=[{"wing": owner, "room": room, "source_file": t["id"]} for t in turns],
            )

    def search(self, owner: str, question: str) -> list[str]:
        found = self._search(question, self._path, wing=owner, n_results=10)["results"]
        return [hit["source_file"] for hit in found]


def _text(turn: dict[str, str]) -> str:
    return f"{turn.get('name', turn['role'])}: {turn['content']}"


def measure(system: Any, work: list[dict[str, Any]]) -> str:
    first = next(iter(work[0]["sessions"].values()))
    system.ingest("warm", {"s": first[:2]})
    ingesting, turns, waits, shares = 0.0, 0, [], []
    for n, conversation in enumerate(work):
        started = time.perf_counter()
        system.ingest(f"a{n}", conversation["sessions"])
        ingesting += time.perf_counter() - started
        turns += sum(map(len, conversation["sessions"].values()))
        for question, evidence in conversation["questions"]:
            started = time.perf_counter()
            found = system.search(f"a{n}", question)
            waits.append(1000 * (time.perf_counter() - started))
            shares.append(len(set(evidence) & set(found)) / len(evidence))
    return (
        f"ingest {turns / ingesting:.0f} turns a second, search {median(waits):.1f} ms, "
        f"recall@10 {mean(shares):.3f} over {len(shares)} questions"
    )


def texts(system: Mem0, work: list[dict[str, Any]]) -> str:
    """Gives, as JSON, the hits for each question of each person."""
    found = []
    for n, person in enumerate(work):
        system.ingest(f"a{n}", person["sessions"])
        found.append([system.texts(f"a{n}", question) for question in person["questions"]])
    return json.dumps(found)


if __name__ == "__main__":
    name, task, model = sys.argv[1:]
    peer = {"mem0ai": Mem0, "mempalace": MemPalace}[name](model)
    print({"measure": measure, "texts": texts}[task](peer, json.load(sys.stdin)))
