"""Kills a hub at seeded random moments, while four agents write and rewrite their windows.

Every fifth run has the embedder, so that jobs are cut short too.
"""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from agent_sdk import Hub, Unavailable
from hub.cli.local import LocalHub

KILLS, AGENTS = 100, 4


class Writer:
    def __init__(self, name: str) -> None:
        self.name, self._numbers = name, count()
        self.history: list[dict[str, Any]] = []
        self.crystals: dict[str, str] = {}

    def write_until_cut_off(self, hub: LocalHub) -> None:
        with suppress(Unavailable), Hub(hub.url, hub.token, retries=0) as client:
            session = client.agent(self.name).session("s", budget=1500)
            for n in self._numbers:
                turn = [
                    {"role": role, "content": f"Step {n % 50}. " * 20}
                    for role in ("user", "assistant")
                ]
                session.window(self.history + turn)
                self.history += turn
                said = session.output(f"<vault_write>Fact {n}</vault_write>").results[0].text
                self.crystals[said.split()[2].rstrip(".")] = f"Fact {n}"

    def lost(self, hub: LocalHub) -> int:
        agent = hub.client.agent(self.name)
        stored = agent.session("s").history()[: len(self.history)]
        pages = (
            agent.crystals(limit=1000, offset=n) for n in range(0, len(self.crystals) + KILLS, 1000)
        )
        kept = {(crystal.id, crystal.text) for page in pages for crystal in page}
        same = sum(old == new for old, new in zip(self.history, stored, strict=False))
        return len(self.history) - same + len(self.crystals.items() - kept)


def main() -> None:
    chance, writers, lost = random.Random(0), [Writer(f"a{n}") for n in range(AGENTS)], 0
    with TemporaryDirectory() as folder, ThreadPoolExecutor(AGENTS) as pool:
        for kill in range(KILLS):
            with LocalHub(Path(folder), *["--embedder=none"] * bool(kill % 5)) as hub:
                lost += sum(writer.lost(hub) for writer in writers)
                writing = [pool.submit(writer.write_until_cut_off, hub) for writer in writers]
                time.sleep(chance.uniform(0.3, 1.5))
                hub.kill()
                for future in writing:
                    future.result()
        with LocalHub(Path(folder)) as hub:
            lost += sum(writer.lost(hub) for writer in writers)
            agents = [hub.client.agent(writer.name) for writer in writers]
            pending = sum(agent.ingest("s", [], wait=True).pending for agent in agents)
            rewrites = sum(agent.session("s").stats().rewrites for agent in agents)
    written = sum(len(writer.history) + len(writer.crystals) for writer in writers)
    print(
        f"{KILLS} kills: {lost} of {written} acknowledged writes lost, "
        f"{rewrites} rewrites, {pending} passages unindexed"
    )


if __name__ == "__main__":
    main()
