"""How often an update is linked to what it updates, and how often unrelated things are linked.

found  of LongMemEval's knowledge updates, those whose first mention is followed by the second
false  the share of messages that are followed by one of another question's, all in one vault
"""

import json
from statistics import mean
from typing import Any

from corpora import arguments, fresh_hub

from agent_sdk import Agent


def followed_by(agent: Agent, session: str, text: str, owners: dict[str, str]) -> set[str]:
    """The sessions whose statements a search shows after that message."""
    hits = agent.search(text[:1000], mode="keyword", session=session).hits
    later = {one.text for hit in hits for one in hit.later}
    return {name for name, said in owners.items() if any(one in said for one in later)}


def tell(agent: Agent, questions: list[dict[str, Any]]) -> dict[str, str]:
    """Gives the text of each session."""
    said = {}
    for q, question in enumerate(questions):
        for s, session in enumerate(question["sessions"]):
            turns = [turn | {"time": session["time"]} for turn in session["turns"]]
            agent.ingest(f"{q}-{s}", turns)
            said[f"{q}-{s}"] = " ".join(" ".join(turn["content"] for turn in turns).split())
    agent.ingest("none", [], wait=True)
    return said


def measure(agent: Agent, questions: list[dict[str, Any]], said: dict[str, str]) -> str:
    later = {name: followed_by(agent, name, text, said) for name, text in said.items() if text}
    updates = [q for q, question in enumerate(questions) if question["kind"] == "knowledge-update"]
    found = [f"{q}-1" in later.get(f"{q}-0", ()) for q in updates]
    false = [
        any(other.split("-")[0] != name.split("-")[0] for other in others)
        for name, others in later.items()
    ]
    return f"found {mean(found):.2f} of {len(found)}, false {mean(false):.2f} of {len(false)}"


def main() -> None:
    data = arguments(__doc__).parse_args().data
    questions = json.loads((data / "longmemeval/evidence.json").read_bytes())
    for name, flags in (("by words", ["--embedder=none"]), ("with meaning", [])):
        with fresh_hub(*flags) as hub:
            agent = hub.client.agent("a")
            print(f"{name}: {measure(agent, questions, tell(agent, questions))}")


if __name__ == "__main__":
    main()
