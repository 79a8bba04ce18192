"""How many of a user's rules are in the window, word for word, when a request bears on them.

Each of ten sessions strings together conversations of tau-bench, whose users have wishes of their
own, until these users' words alone are over the budget of 6,000 tokens. Ten preferences of PrefEval
are slipped into early turns, and their questions come last.
"""

import json
import random
from typing import Any

from corpora import arguments, fresh_hub

from agent_sdk import Agent
from agent_sdk.models import Message

BUDGET, SESSIONS, RULES = 6000, 10, 10


def background(runs: list[dict[str, Any]], chance: random.Random) -> list[Message]:
    history: list[Message] = []
    while sum(len(m["content"]) for m in history if m["role"] == "user") < 4 * BUDGET:
        history += [*chance.choice(runs)["traj"][1:], {"role": "assistant", "content": "Next?"}]
    return history


def survivors(agent: Agent, history: list[Message], rules: dict[int, dict[str, str]]) -> int:
    session, kept = agent.session("s", budget=BUDGET), 0
    for n, message in enumerate(history):
        if n in rules:
            history[n] = message | {"content": f"{message['content']} {rules[n]['preference']}"}
        if message["role"] == "user":
            session.window(history[: n + 1])
    agent.ingest("s", [], wait=True)
    for rule in rules.values():
        history.append({"role": "user", "content": rule["question"]})
        shown = "\n".join(str(sent["content"]) for sent in session.window(history).messages)
        kept += max(rule["preference"].split(". "), key=len) in shown
        history.append({"role": "assistant", "content": "Here you are."})
    return kept


def main() -> None:
    data, chance, kept = arguments(__doc__).parse_args().data, random.Random(0), 0
    runs = json.loads((data / "tau_airline/gpt-4o-airline.json").read_bytes())
    topics = (json.loads(path.read_bytes()) for path in sorted(data.glob("prefeval/*.json")))
    rules = chance.sample([rule for topic in topics for rule in topic], SESSIONS * RULES)
    with fresh_hub() as hub:
        for n in range(SESSIONS):
            history = background(runs, chance)
            early = [at for at, m in enumerate(history[: len(history) // 2]) if m["role"] == "user"]
            placed = dict(zip(chance.sample(early[1:], RULES), rules[n::SESSIONS], strict=True))
            kept += survivors(hub.client.agent(f"a{n}"), history, placed)
    print(f"{kept} of {len(rules)} rules are in the window")


if __name__ == "__main__":
    main()
