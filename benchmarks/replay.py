"""Replays 14 coding runs at a budget of 16,000 tokens, with a window before each model call.

bill   what the windows cost with a prefix cache, over what the whole history would have
shown  of the identifiers that a reply takes up from earlier, the share that its window has
found  of those that were said once and have left the window, the share that a search gives
"""

import json
import re
from collections import Counter
from itertools import takewhile

from corpora import arguments, fresh_hub

from agent_sdk import Agent
from agent_sdk.models import Message

CACHE_READ, CACHE_WRITE = 0.1, 1.25
LARGEST_MODEL = 800_000  # Characters. A run beyond that has no whole history to compare with.
IDENTIFIER = re.compile(r"\b(?=\w{8,60}\b)[A-Za-z]\w*(?:_|[a-z][A-Z])\w+")


def cost(before: list[Message], now: list[Message]) -> float:
    cached = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(before, now, strict=False))))
    sizes = [len(message["content"]) for message in now]
    return CACHE_READ * sum(sizes[:cached]) + CACHE_WRITE * sum(sizes[cached:])


def replay(agent: Agent, history: list[Message]) -> Counter[str]:
    session, tally, said = agent.session("s", budget=16_000), Counter[str](), Counter[str]()
    is_comparable = sum(len(message["content"]) for message in history) < LARGEST_MODEL
    window, asked, shown = list[Message](), 0, ""
    for n, message in enumerate(history):
        names = set(IDENTIFIER.findall(message["content"]))
        if message["role"] == "assistant":
            before, window = window, session.window(history[:n]).messages
            shown = "\n".join(sent["content"] for sent in window)
            if is_comparable:
                tally["bill"] += round(cost(before, window))
                tally["whole bill"] += round(cost(history[:asked], history[:n]))
            tally.update(windows=1, needed=len(names & said.keys()))
            tally.update(shown=sum(name in shown for name in names & said.keys()))
            asked, stored = n, said.copy()
        said.update(names)
    gone = sorted(name for name, times in stored.items() if times == 1 and name not in shown)
    for name in gone[:: len(gone) // 20 + 1]:
        tally.update(sought=1, found=any(name in hit.text for hit in agent.search(name, limit=5)))
    return tally


def main() -> None:
    runs, total = (
        sorted(arguments(__doc__).parse_args().data.glob("swe_runs/*.json")),
        Counter[str](),
    )
    with fresh_hub() as hub:
        for n, path in enumerate(runs):
            messages = json.loads(path.read_bytes())["messages"]
            history = [{"role": m["role"], "content": m["content"]} for m in messages]
            total += replay(hub.client.agent(f"a{n}"), history)
    print(
        f"{total['windows']} windows: bill {total['bill'] / total['whole bill']:.3f}, "
        f"shown {total['shown'] / total['needed']:.3f} of {total['needed']}, "
        f"found {total['found'] / total['sought']:.3f} of {total['sought']}"
    )


if __name__ == "__main__":
    main()
