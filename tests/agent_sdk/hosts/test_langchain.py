import asyncio
import os
import subprocess
import sys

import pytest
from chat import assistant, log, text, user
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.checkpoint.memory import InMemorySaver
from paths import ROOT
from ports import free_port
from processes import LocalHub

from agent_sdk import Hub
from agent_sdk.hosts.connection import Ask, HubConnection
from agent_sdk.hosts.langchain import CrystalHubMiddleware

RULE = "Flag suspicious emails, never delete them."
THREAD = {"configurable": {"thread_id": "t"}}


class Scripted(BaseChatModel):
    """Reads a log for each request, or recalls if it is asked to."""

    seen: list
    _llm_type = "scripted"

    def bind_tools(self, *_, **__):
        return self

    def _generate(self, messages, *_, **__):
        self.seen.append(messages)
        n, said = len(self.seen), messages[-1].text
        call = {"name": "cat", "args": {"name": f"log{n}"}}
        if said.startswith("Recall"):
            call = {"name": "recall", "args": {"query": "log1"}}
        is_answered = isinstance(messages[-1], ToolMessage)
        reply = AIMessage(f"Reply {n}.", tool_calls=[] if is_answered else [call | {"id": f"c{n}"}])
        return ChatResult(generations=[ChatGeneration(message=reply)])


def cat(name: str) -> str:
    """Reads a log."""
    return log(name, 40)


def graph_for(agent):
    model, middleware = Scripted(seen=[]), CrystalHubMiddleware(agent, budget=8000)
    parts = {
        "middleware": [middleware],
        "checkpointer": InMemorySaver(),
        "system_prompt": "Be exact.",
    }
    return create_agent(model, [cat], **parts), model


def shown(model):
    return "\n".join(message.text for message in model.seen[-1])


@pytest.mark.parametrize("awaits", [False, True])
def test_a_rule_outlasts_compaction_and_the_graph_keeps_its_history(agent, awaits):
    graph, model = graph_for(agent)
    for said in ["Hello.", RULE, *(f"Check {n}." for n in range(15)), "Recall the first log."]:
        request = {"messages": [("user", said)]}
        state = (
            asyncio.run(graph.ainvoke(request, THREAD)) if awaits else graph.invoke(request, THREAD)
        )
    assert RULE in shown(model) and "log5 line 39" not in shown(model)
    assert model.seen[-1][0].text == "Be exact." and "log1 line" in model.seen[-1][-1].text
    assert len(state["messages"]) == 72 and agent.session("t").stats().rewrites
    assert "Reply 36." in [hit.text for hit in agent.search("Reply 36", limit=3)]


def test_an_outage_warns_once_and_is_caught_up_on(tmp_path, caplog):
    port = free_port()
    with (
        LocalHub(tmp_path, "--embedder=none", f"--port={port}") as hub,
        Hub(hub.url, hub.token, retries=0) as client,
    ):
        graph, model = graph_for(client.agent("a"))

        def say(text, thread="t"):
            graph.invoke({"messages": [("user", text)]}, {"configurable": {"thread_id": thread}})

        for said in ["Hello.", RULE, *(f"Check {n}." for n in range(12))]:
            say(said)
        hub.stop()
        say("Said in the dark.")
        assert (
            RULE in shown(model)
            and "in the dark" in shown(model)
            and "log5 line 39" not in shown(model)
        )
        assert caplog.text.count("without Crystal Hub") == 1
        hub.start()
        say("Elsewhere.", "other")
        assert "Said in the dark." in str(client.agent("a").session("t").history())


def test_the_example_runs(hub):
    environment = {**os.environ, "CRYSTAL_HUB_URL": hub.url, "CRYSTAL_HUB_TOKEN": hub.token}
    example = ROOT / "examples/langchain_agent.py"
    printed = subprocess.check_output([sys.executable, example], env=environment, text=True)
    assert printed == "Noted.\n['Deploys go through staging']\n"


def test_an_edit_during_an_outage_is_not_answered_with_the_old_window(agent):
    link, marker = HubConnection(lambda: agent), {"cache_control": {"type": "ephemeral"}}
    link.window("s", Ask([user([text("Delete it", **marker)])], 8000))
    assert link.window("s", Ask([user("Keep it")], 1)) == [user("Keep it")]
    longer = [user("Delete it"), assistant("Sure?"), user([text("Yes", **marker)])]
    first, *rest = link.window("s", Ask(longer, 1))
    assert first["content"][0] == text("Delete it") and rest == longer[1:]


def test_without_a_thread_tools_run_in_the_windows_session(agent):
    class Evicting(Scripted):
        def _generate(self, messages, *_, **__):
            step = [("cat", {"name": "x"}), ("evict", {"id": "ctx-1"})][len(self.seen) :][:1]
            self.seen.append(messages)
            calls = [{"name": name, "args": given, "id": name} for name, given in step]
            return ChatResult(generations=[ChatGeneration(message=AIMessage("", tool_calls=calls))])

    graph = create_agent(
        model := Evicting(seen=[]), [cat], middleware=[CrystalHubMiddleware(agent)]
    )
    graph.invoke({"messages": [("user", "Go")]})
    assert "Evicted ctx-1" in shown(model)


def test_a_message_that_the_hub_has_changed_keeps_its_other_fields(agent):
    graph, model = graph_for(agent)
    call = AIMessage("", tool_calls=[{"name": "cat", "args": {}, "id": "c"}])
    result = ToolMessage(
        log("x"), tool_call_id="c", id="r", status="error", additional_kwargs={"k": 1}
    )
    graph.invoke({"messages": [("user", "Go"), call, result]}, THREAD)
    sent = model.seen[0][-1]
    assert "ctx-1" in sent.text
    assert (sent.id, sent.status, sent.additional_kwargs) == ("r", "error", {"k": 1})
