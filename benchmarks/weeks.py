"""How much of a week's story a new session is told, beside mem0's search with as much room.

Each of Memora's personas has chatted for a week, and then asks questions that need many of their
messages. The hub's answer is the window of a new session. mem0's is its best hits, up to the same
number of characters. Both are measured on the messages of the user that hold the evidence.
"""

import json
import re
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from statistics import mean
from typing import Any

import environments
from corpora import arguments, fresh_hub
from peers import run_peer

from agent_sdk import Agent

KINDS = {"remembering": "lists", "reasoning": "totals", "recommending": "tastes"}
RUN = 7  # Words.


def main() -> None:
    parser = arguments(__doc__)
    environments.add_option(parser)
    options = parser.parse_args()
    people = json.loads((options.data / "memora/weekly.json").read_bytes())
    work = [{"sessions": _sessions(one), "questions": _questions(one)} for one in people]
    with fresh_hub() as hub:
        windows = [_windows(hub.client.agent(f"a{n}"), **one) for n, one in enumerate(work)]
    _report("crystal-hub", people, windows)
    found = json.loads(run_peer(options.environments, "mem0ai", "texts", work))
    fitted = [
        [_fitting(hits, len(window)) for hits, window in zip(*both, strict=True)]
        for both in zip(found, windows, strict=True)
    ]
    _report("mem0", people, fitted)


def _sessions(person: dict[str, Any]) -> dict[str, list[dict[str, str]]]:
    """Their week is moved to the last one."""
    now = datetime.now(UTC)
    monday = now.replace(hour=6) - timedelta(days=now.weekday() + 7)
    return {
        f"s{session['id']}": [
            {
                "role": "user" if is_users else "assistant",
                "content": text,
                "time": (monday + timedelta(session["day"], minutes=session["id"])).isoformat(),
            }
            for is_users, text, _ in session["turns"]
        ]
        for session in person["sessions"]
    }


def _questions(person: dict[str, Any]) -> list[str]:
    return [one["question"].replace("this week", "last week") for one in person["questions"]]


def _windows(agent: Agent, sessions: dict[str, list[Any]], questions: list[str]) -> list[str]:
    """Each question is a branch of one session, so that none is shown those before it."""
    agent = agent.within(user="persona", timezone="UTC")
    for name, messages in sessions.items():
        agent.ingest(name, messages)
    agent.ingest("none", [], wait=True)
    session = agent.session("today", tags=False)
    asked = ([{"role": "user", "content": question}] for question in questions)
    return [session.window(history).messages[-1]["content"] for history in asked]


def _fitting(hits: list[str], room: int) -> str:
    return "\n".join(hits)[:room]


def _runs(text: str) -> set[str]:
    words = re.findall(r"\w+", text.lower())
    return {" ".join(words[n : n + RUN]) for n in range(len(words) - RUN + 1)}


def _is_shown(message: str, shown: str, counts: Counter[str]) -> bool:
    """It takes a run of words that no other session has, and all of the message's numbers."""
    own = {run for run in _runs(message) if counts[run] == 1}
    has_words = bool(own & _runs(shown)) if own else message.rstrip(".!") in shown
    return has_words and all(number in shown for number in re.findall(r"\d[\d,.]*\d", message))


def _report(name: str, people: list[dict[str, Any]], answers: list[list[str]]) -> None:
    shares = defaultdict(list)
    for person, own in zip(people, answers, strict=True):
        turns = {session["id"]: session["turns"] for session in person["sessions"]}
        each = ({run for _, text, _ in some for run in _runs(text)} for some in turns.values())
        counts = Counter(run for runs in each for run in runs)
        for question, shown in zip(person["questions"], own, strict=True):
            needed = (turn for id in question["needs"] for turn in turns[id])
            evidence = [text for is_users, text, tells in needed if is_users and tells]
            share = mean(_is_shown(text, shown, counts) for text in evidence)
            shares[KINDS[question["kind"]]].append(share)
            shares["whole"].append(share >= 0.9)
    size = mean(len(shown) for own in answers for shown in own)
    figures = ", ".join(f"{kind} {mean(values):.2f}" for kind, values in sorted(shares.items()))
    print(f"{name}: {figures}; {size:.0f} characters for each question", flush=True)


if __name__ == "__main__":
    main()
