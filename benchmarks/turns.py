"""What a turn costs, through the SDK over HTTP, against one query embedding.

The agent has one LoCoMo conversation in its vault, as events and as crystals. Each turn is one of
its questions, a tool call whose result is 1,500 characters of a real coding run, and a reply that
saves a crystal. The budget is 16,000 tokens. In the long sessions the user says what the people
of the other conversations say. Except beside other work, each timed call comes once the last one
has been indexed, as it does after the seconds that a model or a tool takes.
"""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles
from typing import Any

from corpora import arguments, fresh_hub, locomo
from timing import Clock

from agent_sdk import Agent, Hub

TURNS = 60


class Talk:
    def __init__(self, agent: Agent, name: str, questions: list[str], outputs: list[str]) -> None:
        self.session, self.history = agent.session(name, budget=16_000), list[dict[str, Any]]()
        self._agent = agent
        self._questions, self._outputs = cycle(questions), cycle(outputs)

    def skip_to(self, messages: int) -> None:
        while len(self.history) < messages:
            for _ in self.steps():
                pass
        self.session.window(self.history[:-1])

    def steps(self) -> Iterator[str]:
        """Adds one turn to the history, and stops wherever the host would call the hub."""
        n, self.question = len(self.history), next(self._questions)
        self.history.append({"role": "user", "content": self.question})
        yield "a window after a user turn"
        call = {"id": f"c{n}", "function": {"name": "cat", "arguments": json.dumps({"n": n})}}
        self.history.append({"role": "assistant", "content": None, "tool_calls": [call]})
        self.history.append(
            {"role": "tool", "tool_call_id": f"c{n}", "content": next(self._outputs)}
        )
        yield "a window after a tool result"
        self.history.append({"role": "assistant", "content": f"That is step {n} done."})
        yield "an output with one vault_write"

    def call(self, step: str) -> None:
        if step.startswith("a window"):
            self.session.window(self.history)
        else:
            said = self.history[-1]["content"]
            self.session.output(f"{said}<vault_write>{self.session.name}: {said}</vault_write>")

    def take_turn(self, clock: Clock, label: str = "") -> None:
        for step in self.steps():
            if not label.startswith("beside"):
                self._agent.ingest("none", [], wait=True)
            with clock.timing(label + step):
                self.call(step)
        clock.time_the_floor(self.question)


def tool_outputs(data: Path) -> list[str]:
    runs = (json.loads(path.read_bytes()) for path in sorted(data.glob("swe_runs/*.json")))
    texts = (str(message["content"]) for run in runs for message in run["messages"][3::2])
    return [text[:1500] for text in texts if len(text) > 1500]


def main() -> None:
    data = arguments(__doc__).parse_args().data
    (own, *others), outputs, clock = locomo(data), tool_outputs(data), Clock()
    questions = [question for question, _ in own.questions]
    with fresh_hub() as hub:
        agent = hub.client.agent("a")
        agent.import_crystals([{"text": fact} for fact in own.observations])
        for name, messages in own.sessions.items():
            agent.ingest(name, messages, wait=True)
        talk = Talk(agent, "main", questions, outputs)
        for _ in range(TURNS):
            talk.take_turn(clock)
        clock.time_commits(hub.data)
        print(f"floor {clock['floor']:.1f} ms, durable commit {clock['commit']:.1f} ms")
        for name in ("a window after a tool result", "an output with one vault_write"):
            clock.report(name, clock["floor"] + clock["commit"], 1, "the floor and a commit")
        clock.report("a window after a user turn", clock["floor"], 2.5)

        talk.session = agent.session("main", budget=16_000, recall="first")
        for _ in range(TURNS // 2):
            talk.take_turn(clock, "without recall, ")
        clock.report("without recall, a window after a user turn", clock["floor"], 2.5)
        talk.session = agent.session("main", budget=16_000)

        said = [m["content"] for c in others for day in c.sessions.values() for m in day]
        talks = {n: Talk(hub.client.agent(f"a{n}"), "s", said, outputs) for n in (200, 5000)}
        for n, long in talks.items():
            long.skip_to(n)
        for _ in range(25):
            for n, long in talks.items():
                long.take_turn(clock, f"at message {n}, ")
        for step in ("a window after a tool result", "a window after a user turn"):
            clock.report(
                f"at message 5000, {step}", clock[f"at message 200, {step}"], 1.5, "that at 200"
            )

        usual = quantiles(whole_turns(clock, ""), n=2)[0]
        beside: dict[str, Callable[[Hub], None]] = {
            "a bulk import and rebuild": partial(bulk_import, conversations=others),
            "results of 5 MB": partial(large_results, outputs=outputs),
        }
        for name, work in beside.items():
            with ThreadPoolExecutor() as pool:
                working = pool.submit(work, Hub(hub.url, hub.token))
                while not working.done():
                    talk.take_turn(clock, f"beside {name}, ")
                working.result()
            busy = whole_turns(clock, f"beside {name}, ")
            slow = quantiles(busy, n=100, method="inclusive")[-1]
            print(
                f"a turn beside {name}: 99th percentile {slow:.0f} ms of {len(busy)} turns, "
                f"{slow / usual:.2f}x the idle median (max 4)"
            )


def large_results(hub: Hub, outputs: list[str]) -> None:
    with hub:
        for n in range(6):
            text = "\n".join(islice(cycle(outputs), n, n + 5_000_000 // 1500))
            talk = Talk(agent := hub.agent("large"), f"s{n}", ["Read the log."], [text])
            for step in talk.steps():
                talk.call(step)
            agent.ingest("none", [], wait=True)


def bulk_import(hub: Hub, conversations: list[Any]) -> None:
    with hub:
        agent = hub.agent("bulk")
        for n, conversation in enumerate(conversations):
            agent.ingest(
                f"s{n}", [m for session in conversation.sessions.values() for m in session]
            )
        agent.ingest("s", [], wait=True)
        agent.reindex()
        agent.ingest("s", [], wait=True)


def whole_turns(clock: Clock, label: str) -> list[float]:
    steps = (
        times
        for name, times in clock.times.items()
        if name.startswith((f"{label}a ", f"{label}an "))
    )
    return list(map(sum, zip(*steps, strict=True)))


if __name__ == "__main__":
    main()
