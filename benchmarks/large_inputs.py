"""Large inputs: how long they hold up others, and how their cost grows with their size."""

import http.client
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from hub.cli.local import LocalHub

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
names = (f"s{n}" for n in count())


def prose(characters: int) -> str:
    chance = random.Random(0)
    words = ["".join(chance.choices(SYLLABLES, k=3)) for _ in range(5000)]
    sentences = (
        "The {} met the {} at {} and talked about the {}.".format(*chance.choices(words, k=4))
        for _ in range(characters // 55)
    )
    return " ".join(sentences)[:characters]


def rules(number: int) -> str:
    return " ".join(f"Never send the sales report to office {n}." for n in range(number))


def window(hub: LocalHub, agent: str, text: str) -> tuple[str, bytes]:
    hub.client.credentials(agent)
    body = {"messages": [{"role": "user", "content": text}], "budget": 16_000, "user": "large"}
    return f"/v1/agents/{agent}/sessions/{next(names)}/window", json.dumps(body).encode()


def post(hub: LocalHub, path: str, body: bytes) -> tuple[int, float]:
    """The status, and the seconds that it took."""
    connection, started = http.client.HTTPConnection(urlsplit(hub.url).netloc), time.monotonic()
    with suppress(ConnectionError):  # A refusal may come before all is sent.
        connection.request("POST", path, body, {"Authorization": f"Bearer {hub.token}"})
    (response := connection.getresponse()).read()
    connection.close()
    return response.status, time.monotonic() - started


def beside(hub: LocalHub, title: str, text: str) -> None:
    """Another user of the same agent takes turns meanwhile."""
    other, waits = hub.client.agent(agent := next(names)).within(user="other"), []
    other.session("first").window([{"role": "user", "content": "Good morning."}])
    with ThreadPoolExecutor(1) as thread:
        large = thread.submit(post, hub, *window(hub, agent, text))
        while not large.done():
            started = time.monotonic()
            other.session(next(names)).window([{"role": "user", "content": "Where is the key?"}])
            waits.append(time.monotonic() - started)
            time.sleep(0.02)
    status, seconds = large.result()
    print(f"{title}: {status} after {seconds:.1f} s; another user waits {max(waits):.2f} s at most")
    hub.client.forget(agent, "agent")


def growth(hub: LocalHub, title: str, small: str, large: str) -> None:
    seconds = []
    for text in (small, large):
        seconds.append(post(hub, *window(hub, agent := next(names), text))[1])
        hub.client.forget(agent, "agent")
    print(f"{title}: {seconds[0]:.2f} s and {seconds[1]:.2f} s, {seconds[1] / seconds[0]:.1f}x")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, LocalHub(Path(folder) / "data") as running:
        beside(running, "66 MB of prose", prose(1 << 20) * 66)
        beside(running, "66 MB in one word", "a" * (66 << 20))
        beside(running, "2 MB of prose", prose(2 << 20))
        beside(running, "20,000 rules", rules(20_000))
        growth(running, "2,000 and 20,000 rules", rules(2000), rules(20_000))
        growth(running, "0.2 and 2 MB of prose", prose(200_000), prose(2_000_000))
