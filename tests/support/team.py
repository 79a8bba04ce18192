"""A coordinator, and agents that share a workspace."""

import uuid
from types import SimpleNamespace

from chat import assistant, read, user


def team_on(hub):
    key, client = uuid.uuid4().hex[:8], hub.client
    lead = client.agent(f"lead{key}", role="coordinator")
    expert, peer, stranger = (client.agent(name + key) for name in ("expert", "peer", "stranger"))
    for agent in (lead, expert, peer, stranger):
        agent.crystals()
    (ops := client.workspace(f"ops{key}")).configure()
    for member in (expert, peer):
        ops.add_member(member.name)
    return SimpleNamespace(lead=lead, expert=expert, peer=peer, stranger=stranger, ops=ops)


class Talk:
    """A session that checks, at each turn, that its window has only grown."""

    def __init__(self, agent, name=None, budget=8000, **scope):
        self.session = agent.session(name or uuid.uuid4().hex, budget=budget, **scope)
        self.history, self.sent = [], []

    def say(self, text):
        """What is new in the window."""
        self.history.append(user(text))
        before, self.sent = self.sent, self.session.window(self.history).messages
        assert self.sent[: len(before)] == before
        self.history.append(assistant("Noted."))
        return read(self.sent[max(len(before), 1) :])


def users_rules(text):
    """All that is listed under a heading of the user's rules."""
    lists = ("\n" + text).split("\nThe user's rules")[1:]
    return "\n".join(one.split("\n\n")[0].split("</hub-")[0] for one in lists)
