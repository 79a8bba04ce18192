"""Two hubs on PostgreSQL behind HAProxy: their turns a second against one hub's, and their faults.

Six agents take turns without a pause, with the questions of LoCoMo. Then two go on writing while
hubs are killed, both are restarted in turn, and PostgreSQL crashes. It starts its own PostgreSQL.
"""

import os
import random
import shutil
import socket
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import arguments, locomo

from agent_sdk import Hub, Unavailable
from hub.cli.local import LocalHub

SCRIPTS = Path(__file__).parents[1] / "scripts"
AGENTS, SECONDS, KILLS = 6, 20, 50
TOKEN = "benchmark"


class Talker:
    """Each reply has a tag that would leave a second line if it ran twice."""

    def __init__(self, name: str, questions: list[str]) -> None:
        self.name, self._questions, self._numbers = name, questions, count()
        self.histories: dict[str, list[dict[str, str]]] = {}
        self.lines: list[str] = []

    def talk(self, url: str, stop: threading.Event) -> None:
        with Hub(url, TOKEN) as client:
            while not stop.is_set():
                n = next(self._numbers)
                session = self._until_done(client.agent, self.name).session(name := f"s{n // 10}")
                question = {"role": "user", "content": self._questions[n % len(self._questions)]}
                history = [*self.histories.get(name, []), question]
                self._until_done(session.window, history)
                reply = f"Noted {n}. <scratchpad_append>line {n}</scratchpad_append>"
                said = self._until_done(session.output, reply, id=str(n)).text
                self.histories[name] = [*history, {"role": "assistant", "content": said}]
                self.lines.append(f"line {n}")

    def faults(self, client: Hub) -> Counter[str]:
        agent = client.agent(self.name)
        stored = Counter(agent.scratchpad().text.splitlines())
        found = Counter(lost=len({*self.lines} - {*stored}), twice=stored.total() - len(stored))
        for name, history in self.histories.items():
            kept = agent.session(name).history()
            found["lost"] += sum(kept[n : n + 1] != [one] for n, one in enumerate(history[:-1]))
            found["writes"] += len(history)
        return found

    @staticmethod
    def _until_done(call: Callable, *arguments: object, **options: object):
        while True:
            with suppress(Unavailable):
                return call(*arguments, **options)


def main() -> None:
    questions = [q for q, _ in locomo(arguments(__doc__).parse_args().data)[0].questions]
    with ExitStack() as running:
        folder = Path(running.enter_context(TemporaryDirectory()))
        server = running.enter_context(TemporaryDirectory())
        settings = {"CRYSTAL_HUB_DATABASE": _postgres("start", server), "CRYSTAL_HUB_TOKEN": TOKEN}
        running.callback(_postgres, "stop", server)
        ports = [_free_port() for _ in range(3)]
        hubs = [LocalHub(folder / str(p), f"--port={p}", environment=settings) for p in ports[1:]]
        url = running.enter_context(_balancer(ports))
        rates = []
        for size, hub in enumerate(hubs, start=1):
            running.enter_context(hub)
            talkers = [Talker(f"a{size}-{n}", questions) for n in range(AGENTS)]
            rates.append(_measure(url, talkers, hubs[:size], server))
        print(f"two hubs take {rates[1] / rates[0]:.2f}x the turns of one")

        # With fewer agents, the processor has time left to start the hubs again.
        talkers = [Talker(f"f{n}", questions) for n in range(AGENTS // 3)]
        with _talking(url, talkers):
            _break_things(hubs, server)
        with Hub(url, TOKEN) as client:
            found = sum((talker.faults(client) for talker in talkers), Counter())
    print(
        f"{KILLS} kills, a rolling restart and a crash of PostgreSQL: {found['lost']} of "
        f"{found['writes']} acknowledged messages and their tags lost, {found['twice']} run twice"
    )


def _measure(url: str, talkers: list[Talker], hubs: list[LocalHub], server: str) -> float:
    """Gives turns a second, and prints the processor's time for a turn, in each part."""

    def figures() -> tuple[int, float, float, float]:
        database = int(Path(server, "data/postmaster.pid").read_text().split()[0])
        turns = sum(len(talker.lines) for talker in talkers)
        in_hubs = sum(_cpu(hub.process.pid) for hub in hubs)
        return turns, in_hubs, _cpu(database), time.process_time()

    with _talking(url, talkers):
        time.sleep(5)  # For each hub to translate and prepare its queries.
        before = figures()
        time.sleep(SECONDS)
        turns, *spent = (after - first for after, first in zip(figures(), before, strict=True))
    in_hubs, in_the_database, in_clients = (1000 * seconds / turns for seconds in spent)
    print(
        f"{len(hubs)} of 2 hubs: {turns / SECONDS:.1f} turns a second; CPU for each: hubs "
        f"{in_hubs:.0f} ms, PostgreSQL {in_the_database:.0f} ms, clients {in_clients:.0f} ms"
    )
    return turns / SECONDS


def _break_things(hubs: list[LocalHub], server: str) -> None:
    chance = random.Random(0)
    for _ in range(KILLS):
        time.sleep(chance.uniform(0.3, 0.8))
        (hub := chance.choice(hubs)).kill()
        hub.start()
    for hub in hubs:
        time.sleep(1)
        hub.stop()
        hub.start()
    _postgres("crash", server)
    _postgres("start", server)
    time.sleep(3)


@contextmanager
def _talking(url: str, talkers: list[Talker]) -> Iterator[None]:
    stop = threading.Event()
    with ThreadPoolExecutor(len(talkers)) as pool:
        talks = [pool.submit(talker.talk, url, stop) for talker in talkers]
        try:
            yield
        finally:
            stop.set()
        for talk in talks:
            talk.result()


@contextmanager
def _balancer(ports: list[int]) -> Iterator[str]:
    names = "LISTEN", "HUB_1", "HUB_2"
    addresses = {name: f"127.0.0.1:{port}" for name, port in zip(names, ports, strict=True)}
    command = [shutil.which("haproxy") or "/usr/sbin/haproxy", "-q", "-f", SCRIPTS / "haproxy.cfg"]
    with subprocess.Popen(command, env=addresses) as process:
        try:
            yield f"http://{addresses['LISTEN']}"
        finally:
            process.terminate()


def _postgres(command: str, folder: str) -> str:
    return subprocess.check_output([SCRIPTS / "postgres", command, folder], text=True).strip()


def _cpu(pid: int) -> float:
    """The seconds that a process and its children have had, whether those are alive or not."""
    seconds = 0.0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            if pid in (int(path.parent.name), int(fields[1])):
                seconds += sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return seconds


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


if __name__ == "__main__":
    main()
