"""What a member is shown unasked of ten workspaces, beside the same sessions in its own vault.

One held-out conversation of LoCoMo is published, its sessions spread over the workspaces.

hit    the share of questions whose window gains a sentence of their evidence
noise  the share of unrelated prompts whose window gains any sentence of the conversation
"""

import time
from statistics import mean, median
from uuid import uuid4

from corpora import Conversation, arguments, fresh_hub, locomo, unrelated_prompts

from agent_sdk import Agent, Hub
from hub.text.sentences import sentences

_WORKSPACES, _DISTINCT = 10, 30


def main() -> None:
    data = arguments(__doc__).parse_args().data
    conversation, prompts = locomo(data)[5], unrelated_prompts(data)
    turns = (message for messages in conversation.sessions.values() for message in messages)
    said = {
        s: turn["id"] for turn in turns for s in sentences(turn["content"]) if len(s) >= _DISTINCT
    }
    with fresh_hub() as hub:
        times = []
        for agent in _author_and_member(hub.client, conversation):
            asked = [(_gained(agent, question), ids) for question, ids in conversation.questions]
            hit = mean(any(s in text for s in said if said[s] in ids) for (text, _), ids in asked)
            gains = (_gained(agent, prompt)[0] for prompt in prompts)
            noise = mean(any(sentence in text for sentence in said) for text in gains)
            times.append(median(seconds for (_, seconds), _ in asked))
            print(
                f"{agent.name}: hit {hit:.2f} of {len(asked)}, noise {noise:.2f} of {len(prompts)}"
            )
        print(f"the member's window takes {times[1] / times[0]:.2f}× as long as the author's")


def _author_and_member(hub: Hub, conversation: Conversation) -> tuple[Agent, Agent]:
    author, member = hub.agent("author"), hub.agent("member")
    member.crystals()
    workspaces = [hub.workspace(f"w{n}") for n in range(_WORKSPACES)]
    for n, (name, messages) in enumerate(conversation.sessions.items()):
        author.ingest(name, messages, wait=True)
        (workspace := workspaces[n % _WORKSPACES]).configure()
        workspace.add_member(author.name)
        before = workspace.status().events
        author.session(name).publish(workspace.name)
        # A session is copied in one step, without any turn that was taken for a confidence.
        while workspace.status().events == before:
            time.sleep(0.05)
    for workspace in workspaces:
        workspace.remove_member(author.name)
        workspace.add_member(member.name)
        workspace.import_events([], wait=True)
    return author, member


def _gained(agent: Agent, request: str) -> tuple[str, float]:
    """What is recalled in a new session, and how long its window takes."""
    started = time.perf_counter()
    window = agent.session(uuid4().hex, budget=8000).window([], query=request)
    return str(window.messages[-1]["content"]).partition(" recall>")[
        2
    ], time.perf_counter() - started


if __name__ == "__main__":
    main()
