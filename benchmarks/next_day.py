"""What a new session is shown, unasked, of earlier ones in which the model wrote no tag.

rules      PrefEval's preferences, ten days' worth to a vault, that are shown when they matter
facts      LongMemEval's questions that are shown some of each turn of their evidence
updates    those about a changed fact that are shown the newer turn; stale: only the older
noise      unrelated prompts that are shown anything more than a greeting is

Thresholds were chosen on the even questions.
"""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any
from uuid import uuid4

from corpora import arguments, fresh_hub, unrelated_prompts

from agent_sdk import Agent, Hub

_RULES, _DAYS, _RUN = 200, 10, 6

Outcomes = Iterator[tuple[str, bool]]


def main() -> None:
    data, scores = arguments(__doc__).parse_args().data, defaultdict(list)
    with fresh_hub() as hub:
        for name, outcome in (*_rules(hub.client, data), *_facts(hub.client, data)):
            scores[name].append(outcome)
    for name, found in scores.items():
        print(f"{name}: even {mean(found[::2]):.2f}, odd {mean(found[1::2]):.2f}, of {len(found)}")


def _rules(hub: Hub, data: Path) -> Outcomes:
    topics = (json.loads(path.read_bytes()) for path in sorted(data.glob("prefeval/*.json")))
    chance, prompts = random.Random(1), unrelated_prompts(data)
    pairs = chance.sample([pair for topic in topics for pair in topic], _RULES)
    for start in range(0, _RULES, _DAYS):
        agent, group = hub.agent(uuid4().hex), pairs[start : start + _DAYS]
        for pair in group:
            _window(agent, f"{chance.choice(prompts)}\n\n{pair['preference']}")
        agent.ingest("none", [], wait=True)
        for pair in group:
            longest = max(pair["preference"].split(". "), key=len)
            yield "rules", longest in _window(agent, pair["question"])


def _facts(hub: Hub, data: Path) -> Outcomes:
    questions = json.loads((data / "longmemeval/evidence.json").read_bytes())
    agent, days = hub.agent("facts"), [day for asked in questions for day in asked["sessions"]]
    for day in sorted(days, key=lambda day: day["time"]):
        agent.ingest(uuid4().hex, [turn | {"time": day["time"]} for turn in day["turns"]])
    agent.ingest("none", [], wait=True)
    for asked in questions:
        window = _runs(_window(agent, asked["question"]))
        shown = [_has(window, day["turns"]) for day in asked["sessions"]]
        if asked["kind"] == "knowledge-update" and len(shown) > 1:
            yield from (("updates", shown[-1]), ("stale", any(shown) and not shown[-1]))
        else:
            yield "facts", all(shown)
    known = {run for day in days for turn in day["turns"] for run in _runs(turn["content"])}
    for prompt in unrelated_prompts(data):
        greeted = _runs(_window(agent, "Hello."))
        yield "noise", bool(_runs(_window(agent, prompt)) & known - greeted - _runs(prompt))


def _window(agent: Agent, request: str) -> str:
    session = agent.session(uuid4().hex, budget=8000)
    return str(session.window([{"role": "user", "content": request}]).messages[-1]["content"])


def _has(window: set[str], turns: list[dict[str, Any]]) -> bool:
    return all(_runs(turn["content"]) & window for turn in turns)


def _runs(text: str) -> set[str]:
    words = re.findall(r"\w+", text.lower())
    return {" ".join(words[n : n + _RUN]) for n in range(len(words) - _RUN + 1)}


if __name__ == "__main__":
    main()
