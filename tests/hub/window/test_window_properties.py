"""Random conversations, budgets, edits and evictions against the window's promises."""

import uuid

import pytest
from chat import assert_valid, assistant, log, read, system, text, tool_use, user
from hypothesis import given, settings
from hypothesis import strategies as st

sizes = st.sampled_from([0, 1, 1, 8, 30, 30, 90, 400])
steps = st.lists(
    st.tuples(
        st.sampled_from(
            ["say", "say", "tools", "tools", "tools", "reply", "tag", "interrupt", "orphan",
             "write", "image", "edit", "evict", "keep", "curate", "compact", "budget", "resend"]
        ),
        sizes,
        st.integers(0, 1000),
    ),
    min_size=8,
    max_size=36,
)  # fmt: skip
RULE = "Never restart the boiler."


class Host:
    def __init__(self, hub, format, budget, feeds_back):
        agent = hub.client.agent(f"p{uuid.uuid4().hex[:12]}")
        self.session = agent.session("s", budget=budget, format=format)
        self.format, self.feeds_back = format, feeds_back
        self.prompt = [system("Be exact.")] if format == "openai" else []
        self.history = [user("Watch the plant."), assistant("Will do."), user(RULE)]
        self.window, self.seen, self.turn = None, 0, 0

    def act(self, kind, size, pick):
        """Gives whether the step entitles the hub to change what it has sent."""
        self.turn += 1
        name = f"t{self.turn}"
        items = self.session.ledger() if kind in ("evict", "keep", "curate") else []
        item = items[pick % len(items)].id if items else "none"
        calls = tool_use(pick % 3, log(name, size), log(name, pick % 40), format=self.format)
        match kind:
            case "say":
                self.history.append(user(f"{name} {log(name, size)}" if size else "ok"))
            case "tools":
                self.history += calls
            case "write":
                arguments = {"path": "a.txt", "content": log(name, size)}
                self.history += tool_use(name, "done", format=self.format, arguments=arguments)
            case "reply":
                self.history.append(assistant(log(name, size)))
            case "tag":
                self.history.append(assistant(self.session.output(f"{name}<crystal_list/>").text))
            case "interrupt":
                self.history += [*calls[:-1], user(f"Stop {name}.")]
            case "orphan":
                self.history += [user(f"Here {name}."), calls[-1]]
            case "image":
                self.history.append(user([text(name), {"type": "image", "source": {"url": name}}]))
            case "edit":
                del self.history[3 + pick % (len(self.history) - 2) :]
                self.history.append(user(f"Rather {name}."))
                self.seen = 0
            case "evict":
                self.session.output(f'<evict id="{item}"/>')
            case "keep":
                self.session.output(f'<curate id="{item}" decision="keep"/>')
            case "curate":
                self.session.output(f'<curate id="{item}">all normal</curate>')
            case "compact":
                self.session.command("/context compact")
            case "budget":
                self.session.budget = 1200 + pick * 8
        return kind in ("edit", "evict", "keep", "curate", "compact", "budget")

    def ask(self):
        messages, prompt = self.prompt + self.history, "Be exact."
        if self.feeds_back and self.seen:
            messages = self.window.messages + self.history[self.seen :]
            prompt = self.window.system
        self.seen = len(self.history)
        self.window = self.session.window(messages, system=None if self.prompt else prompt)
        return self.window


@pytest.mark.parametrize("format", ["openai", "anthropic"])
@settings(max_examples=40)
@given(steps=steps, budget=st.integers(1200, 9000), feeds_back=st.booleans())
def test_a_window_keeps_its_promises(hub, format, steps, budget, feeds_back):
    host = Host(hub, format, budget, feeds_back)
    before = host.ask()
    for step in steps:
        known, rewrites = len(host.history), host.session.stats().rewrites
        entitled = host.act(*step)
        window = host.ask()

        assert_valid(window.messages, format)
        assert len(read([window.system, window.messages])) / 4 <= window.tokens
        assert window.tokens <= host.session.budget
        assert RULE in read(window)
        assert host.session.history() == host.prompt + host.history

        grew = window.messages[: len(before.messages)] == before.messages
        assert window.rewritten != grew
        if not (grew or entitled):
            assert host.session.stats().rewrites > rewrites
            new = len(read(host.history[known:])) + 2000 * (step[0] == "image")
            assert before.tokens + new + 400 > host.session.budget, "it rewrote with room to spare"
        assert host.ask().messages == window.messages
        before = window
