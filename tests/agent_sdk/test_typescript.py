"""The TypeScript client under Node. Its own tests are in `agent_sdk/typescript/test`."""

import json
import os
import random
import re
import shutil
import subprocess

import pytest
from chat import read
from model_server import Model
from paths import ROOT
from processes import LocalHub
from tag_fragments import FRAGMENTS

from agent_sdk.tags import LONGEST_OPENING, NAMES, scan, visible
from hub.api.openapi import document

PACKAGE = ROOT / "agent_sdk/typescript"
WITH_MIDDLEWARE, WITH_CLIENT = re.findall(
    r"(?s)```js\n(.*?)```", (ROOT / "docs/typescript.md").read_text("utf-8")
)
RULE = "Never book me a night flight."


def run(*words, cwd=PACKAGE, input="", **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(
        words, cwd=cwd, env=environment, input=input, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    return done.stdout


def node(script, **options):
    return run("node", "--input-type=module", "--eval", script, **options)


@pytest.fixture(scope="module", autouse=True)
def packed(needs, tmp_path_factory):
    """The package as `npm pack` makes it, which also builds its tests."""
    is_ready = shutil.which("npm") and (PACKAGE / "node_modules").exists()
    needs(is_ready, "Node.js, and `npm install` in agent_sdk/typescript")
    folder = tmp_path_factory.mktemp("packed")
    return folder / run("npm", "pack", "--silent", "--pack-destination", folder).strip()


@pytest.fixture
def project(packed, tmp_path):
    """Another project, which has installed the package and nothing else."""
    (tmp_path / "package.json").write_text("{}")
    run("npm", "install", "--offline", "--no-audit", packed, cwd=tmp_path)
    assert [path.name for path in tmp_path.glob("node_modules/[a-z]*")] == ["crystal-hub"]
    return tmp_path


@pytest.fixture
def model():
    with Model() as server:
        yield server
    assert server.refusals == []


@pytest.fixture
def hub(tmp_path):
    """Its folder has its token, as that of `crystal-hub start` does."""
    with LocalHub(tmp_path / "data", "--embedder=none") as running:
        (running.data / "admin.token").write_text(running.token)
        yield running


@pytest.mark.parametrize("name", sorted(path.stem for path in PACKAGE.glob("test/*.test.ts")))
def test_under_node(hub, name):
    found = {"CRYSTAL_HUB_URL": hub.url, "CRYSTAL_HUB_TOKEN": hub.token}
    words = ["node", "--test-reporter=spec", f"dist/test/{name}.js"]
    assert "fail 0" in run(*words, CRYSTAL_HUB_DATA=hub.data, **found)


def test_the_wire_types_are_up_to_date():
    made = run("npm", "run", "--silent", "types", input=json.dumps(document()))
    is_current = made == (PACKAGE / "src/openapi.ts").read_text("utf-8")
    assert is_current, "run `make types`"


def test_both_scanners_show_the_same_of_random_replies():
    chance = random.Random(0)
    texts = ["".join(chance.choices(FRAGMENTS, k=chance.randrange(30))) for _ in range(5000)]
    texts += (f"<{name}/><{name}>x</{name}>" for name in NAMES)
    lengths = range(LONGEST_OPENING - 20, LONGEST_OPENING - 15)
    texts += (f'<recall query="{letter * n}"/>' for n in lengths for letter in "x🙂")
    script = """
        import { json } from "node:stream/consumers";
        import { TagFilter } from "crystal-hub";
        const shown = (await json(process.stdin)).map((text) => {
          const filter = new TagFilter();
          const chunks = text.match(text.length < 999 ? /.{1,3}/gs : /.{1,999}/gs) ?? [];
          return chunks.map((chunk) => filter.feed(chunk)).join("") + filter.flush();
        });
        console.log(JSON.stringify(shown));
    """
    shown = json.loads(node(script, input=json.dumps(texts)))
    assert dict(zip(texts, shown, strict=True)) == {text: visible(scan(text)) for text in texts}


@pytest.mark.parametrize("ai", ["ai", "ai-7"])
def test_the_docs_agent_remembers_in_another_project(project, hub, model, ai):
    (project / "node_modules/ai").symlink_to(PACKAGE / "node_modules" / ai)
    (project / "node_modules/@ai-sdk").symlink_to(PACKAGE / "node_modules/@ai-sdk")
    (project / "agent.mjs").write_text(WITH_MIDDLEWARE)
    model.says("Noted. <vault_write>No night flights</vault_write>", "Booked.")
    provider = {"OPENAI_BASE_URL": f"{model.url}/v1", "OPENAI_API_KEY": "none"}
    printed = run("node", "agent.mjs", cwd=project, CRYSTAL_HUB_DATA=hub.data, **provider)
    assert len(WITH_MIDDLEWARE.splitlines()) < 20
    assert printed.split()[-2:] == ["Noted.", "Booked."] and "vault_write" not in printed
    assert RULE in read(model.requests[1]["input"])


def test_the_docs_loop_runs_without_any_other_package(project, hub):
    printed = node(WITH_CLIENT, cwd=project, CRYSTAL_HUB_DATA=hub.data)
    assert printed.strip() == "Ada flies from Lisbon"


OFFICIAL_CLIENTS = {
    "chat": """
        const client = new OpenAI({ baseURL: `${url}/v1`, apiKey }).chat.completions;
        const about = { model: "m", user: "ada" };
        const ask = (content) => ({ ...about, messages: [{ role: "user", content }] });
        console.log((await client.create(ask(rule))).choices[0].message.content);
        console.log(await client.stream(ask("Book Rome.")).finalContent());
    """,
    "responses": """
        const client = new OpenAI({ baseURL: `${url}/v1`, apiKey }).responses;
        const ask = (input) => ({ model: "m", safety_identifier: "ada", input });
        console.log((await client.create(ask(rule))).output_text);
        console.log((await client.stream(ask("Book Rome.")).finalResponse()).output_text);
    """,
    "anthropic": """
        const client = new Anthropic({ baseURL: url, apiKey }).messages;
        const about = { model: "m", max_tokens: 99, metadata: { user_id: "ada" } };
        const ask = (content) => ({ ...about, messages: [{ role: "user", content }] });
        console.log((await client.create(ask(rule))).content[0].text);
        console.log(await client.stream(ask("Book Rome.")).finalText());
    """,
}


@pytest.mark.parametrize("api", OFFICIAL_CLIENTS)
def test_the_official_clients_remember_through_the_proxy(tmp_path, model, api):
    model.says("Noted.<vault_write>No night flights</vault_write>", "<scratchpad_get/>", "Booked.")
    head = """
        import Anthropic from "@anthropic-ai/sdk";
        import OpenAI from "openai";
        const { url, apiKey, rule } = process.env;
    """
    with LocalHub(tmp_path / "data", "--embedder=none", f"--upstream={model.url}") as hub:
        token = hub.client.credentials("travel").token
        printed = node(head + OFFICIAL_CLIENTS[api], url=hub.url, apiKey=token, rule=RULE)
    assert printed.split() == ["Noted.", "Booked."]
    assert RULE in json.dumps(model.requests[-1])
