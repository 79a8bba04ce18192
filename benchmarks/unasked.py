"""What a window brings back unasked, on LoCoMo: nudges from its facts, recall from its turns.

hit    the share of questions whose window gains something drawn from their evidence
noise  the share of unrelated prompts whose window gains anything; a third name a speaker
"""

from collections.abc import Iterator
from statistics import mean
from uuid import uuid4

from corpora import HALVES, Conversation, arguments, fresh_hub, locomo, unrelated_prompts

from agent_sdk import Agent, Hub
from hub.text.sentences import sentences

_OPENING = [{"role": "user", "content": "Hello."}, {"role": "assistant", "content": "Hello."}]
_RECOGNISED = 80  # The characters by which a fact or a sentence is known in a window.
_DISTINCT = 30


def main() -> None:
    data = arguments(__doc__).parse_args().data
    conversations, prompts = locomo(data), unrelated_prompts(data)
    with fresh_hub() as hub:
        for kind, fill in (("nudges", _with_facts), ("recall", _with_turns)):
            for half, chosen in HALVES.items():
                hits, noise = [], []
                for n, conversation in enumerate(conversations[chosen]):
                    agent, sources = fill(hub.client, conversation)
                    agent.ingest("none", [], wait=True)
                    hits += _hits(agent, conversation, sources)
                    noise += _noise(agent, conversation, sources, prompts[n::5])
                hit, noisy = (f"{mean(found):.3f} of {len(found)}" for found in (hits, noise))
                print(f"{kind}, {half}: hit {hit}, noise {noisy}")


def _with_facts(hub: Hub, conversation: Conversation) -> tuple[Agent, dict[str, set[str]]]:
    agent = hub.agent(uuid4().hex)
    for fact in conversation.observations:
        agent.write(fact)
    return agent, conversation.observations


def _with_turns(hub: Hub, conversation: Conversation) -> tuple[Agent, dict[str, set[str]]]:
    agent = hub.agent(uuid4().hex)
    for name, messages in conversation.sessions.items():
        agent.ingest(name, messages)
    turns = (message for messages in conversation.sessions.values() for message in messages)
    said = ((sentence, turn["id"]) for turn in turns for sentence in sentences(turn["content"]))
    return agent, {sentence: {id} for sentence, id in said if len(sentence) >= _DISTINCT}


def _hits(agent: Agent, conversation: Conversation, sources: dict[str, set[str]]) -> Iterator[bool]:
    for question, evidence in conversation.questions:
        wanted = {source for source, turns in sources.items() if turns & evidence}
        opening, gained = _shown(agent, question, wanted)
        if wanted and not opening:
            yield gained


def _noise(
    agent: Agent, conversation: Conversation, sources: dict[str, set[str]], prompts: list[str]
) -> Iterator[bool]:
    for n, prompt in enumerate(prompts):
        asker = f"{conversation.speaker} asks: " if n % 3 == 0 else ""
        yield _shown(agent, asker + prompt, set(sources))[1]


def _shown(agent: Agent, request: str, sources: set[str]) -> tuple[bool, bool]:
    """Whether a new session opens with one of the sources, and whether the request adds one."""
    session = agent.session(uuid4().hex, budget=8000, tags=False)
    session.window(_OPENING[:1])
    first, _, last = session.window([*_OPENING, {"role": "user", "content": request}]).messages
    return _has(first["content"], sources), _has(last["content"], sources)


def _has(text: str, sources: set[str]) -> bool:
    return any(source[:_RECOGNISED].strip() in text for source in sources)


if __name__ == "__main__":
    main()
