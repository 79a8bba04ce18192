import asyncio
import json
import socket
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest
import trustme
from chat import assistant, read, user
from pydantic import BaseModel

from agent_sdk import AsyncHub, BadRequest, Hub, NotFound, TagFilter, Unauthorized, Unavailable


@pytest.fixture
def relay(hub):
    """Stands between client and hub, notes each body, and can lose a reply."""

    class Handler(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers["Content-Length"] or 0))
            server.bodies.append(json.loads(body or "{}"))
            reply = httpx.request(
                self.command,
                hub.url + self.path,
                content=body,
                headers=dict(self.headers),
                trust_env=False,
            )
            if server.lose:
                server.lose -= 1
                return
            self.send_response(reply.status_code)
            self.end_headers()
            self.wfile.write(reply.content)

        do_GET = do_POST = do_PUT = forward

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.bodies, server.lose = [], 0
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        with Hub(f"http://127.0.0.1:{server.server_port}", hub.token) as server.client:
            yield server
        server.shutdown()


def test_only_what_is_new_is_sent_unless_the_past_changed(relay, agent):
    session, history = relay.client.agent(agent.name).session("s"), [user("One")]
    session.window(history)
    history += [assistant("Two"), user("Three")]
    session.window(history)
    assert relay.bodies[-1]["messages"] == history[1:]
    history[2]["content"] = "Four"
    session.window(history)
    assert relay.bodies[-1]["messages"] == history == session.history()


def test_a_lost_reply_is_retried_and_nothing_happens_twice(relay, agent):
    through = relay.client.agent(agent.name)
    session, history = through.session("s"), [user("One"), assistant("Two"), user("Three")]
    session.window(history[:1])
    for write in (
        lambda: session.window(history),
        lambda: session.output("<scratchpad_append>a</scratchpad_append>"),
        lambda: through.write_scratchpad("b", append=True),
        lambda: through.ingest("other", [user("Once")]),
    ):
        relay.lose = 1
        write()
    assert agent.scratchpad().text == "a\nb"
    assert session.history() == history and len(agent.session("other").history()) == 1


def test_the_async_client_has_the_same_calls(hub, agent):
    async def use():
        async with AsyncHub(hub.url, hub.token) as client:
            mine = client.agent(agent.name)
            await asyncio.gather(*(mine.write(f"Fact {n}") for n in range(5)))
            window = await mine.session("s").window([user("Hi")])
            with pytest.raises(NotFound):
                await mine.read("crys-009")
            return window

    assert read(asyncio.run(use())).count("Fact") == 5


@pytest.mark.parametrize("format", ["openai", "anthropic"])
def test_tags_are_also_native_tools(agent, format):
    session = agent.session("s", format=format, tags=False)
    tools = {t["name"]: t for t in (tool.get("function", tool) for tool in session.tools())}
    schema = tools["vault_write"]["parameters" if format == "openai" else "input_schema"]
    assert schema["required"] == ["text"] and schema["properties"]["keywords"]["type"] == "array"
    assert len(tools) == 23 and "hub_vaults" not in tools
    assert (
        session.run_tool("vault_write", {"text": "x", "topic": None}).text
        == "Created entry crys-001"
    )
    assert session.run_tool("crystal_list", "").text == "[crys-001] x"
    for name, arguments in (("crystal_read", "{oops"), ("crystal_read", "[]"), ("unpin", "{}")):
        assert not session.run_tool(name, arguments).ok


def test_a_history_may_hold_a_providers_objects(session):
    class Message(BaseModel):
        role: str
        content: str
        refusal: str | None = None

    session.window([user("Hi"), Message(role="assistant", content="Hello")])
    assert session.history()[1] == assistant("Hello")


@pytest.mark.parametrize("name", ["a/b?c#d", "{x} 100%", "сессия", "agent:main:1"])
def test_a_session_may_have_any_name(agent, name):
    agent.session(name).window([user("Hi")])
    assert agent.sessions().sessions[0].name == name


def test_an_absent_hub_is_explained(tmp_path):
    with pytest.raises(Unavailable, match="crystal-hub start"):
        Hub(data=tmp_path)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        with Hub(url, "t", retries=1) as hub, pytest.raises(Unavailable, match="did not answer"):
            hub.status()


def test_the_local_token_goes_to_no_other_hub(hub, tmp_path):
    (tmp_path / "address").write_text("http://127.0.0.1:1")
    (tmp_path / "admin.token").write_text("local")
    with pytest.raises(Unauthorized, match="no token"):
        Hub(hub.url, data=tmp_path)


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("agent_sdk", {"hub", "vaults", "numpy", "lxml", "aiohttp"}),
        ("hub.cli", {"chromadb", "onnxruntime", "numpy", "aiohttp"}),
    ],
)
def test_importing_loads_nothing_heavy(module, heavy):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert module in loaded and not heavy & set(loaded)


def test_what_providers_and_people_commonly_pass(agent, session):
    assert session.output(None).text == TagFilter().feed(None) == ""
    agent.write("Deploy on Mondays", keywords={"deploy"})
    assert (
        [hit.id for hit in agent.search("deploy")]
        == [c.id for c in agent.crystals()]
        == ["crys-001"]
    )
    with pytest.raises(BadRequest, match="Give a string"):
        agent.read(1)


def test_a_page_can_be_used_as_a_list(agent):
    for text in ("One", "Two"):
        agent.write(text)
    page = agent.crystals()
    assert (len(page), page[-1].text, page[:1]) == (2, "One", page.crystals[:1])


def test_a_local_hub_can_have_a_private_certificate(relay, hub, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    relay.socket = context.wrap_socket(relay.socket, server_side=True)
    with Hub(f"https://127.0.0.1:{relay.server_port}", hub.token) as client:
        assert client.status().version
