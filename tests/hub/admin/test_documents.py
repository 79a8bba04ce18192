import os
import subprocess
import sys
import uuid

import pytest
from chat import read, run, user
from processes import LocalHub
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject
from waiting import eventually

from agent_sdk import BadRequest, Forbidden, Hub

GUIDE = "# Guide\n\nHello.\n\n## Backups\n\n```sh\n# no heading\n```\n\nSnapshots run at dawn.\n"
FILES = {
    "guide.md": GUIDE,
    "notes.txt": "filler words here\n" * 90 + "\nThe walrus sleeps.\n",
    "src/tax.py": "import os\n\n\ndef apply_vat(net):\n"
    + "    net += 1\n" * 90
    + "\n    return ocelot\n",
    "page.html": "<html><script>hidden_script</script>\n<h1>Birds</h1>\n"
    "<p>x</p>\n<h2>Sea</h2>\n<p>The <b>puf</b>fin dives.</p></html>",
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def write_pdf(path, *pages):
    def names(**fields):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in fields.items()})

    writer = PdfWriter()
    font = names(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for text in pages:
        page, content = writer.add_blank_page(300, 300), DecodedStreamObject()
        content.set_data(f"BT /F1 12 Tf 20 200 Td ({text}) Tj ET".encode())
        page[NameObject("/Resources")] = names(Font=names(F1=font))
        page.replace_contents(content)
    writer.write(path)


@pytest.fixture
def index(cli, agent, tmp_path):
    return lambda *flags: cli("index", tmp_path, f"--agent={agent.name}", "--json", *flags)


def test_each_kind_of_file_is_found_with_its_place(index, agent, tmp_path):
    write(tmp_path, FILES)
    write_pdf(tmp_path / "manual.pdf", "Cover", "Descale the boiler")
    assert index()["indexed"] == 5
    places = {
        "snapshots": ("guide.md", 5, None),
        "walrus": ("notes.txt", 89, None),
        "puffin": ("page.html", 4, None),
        "boiler": ("manual.pdf", None, 2),
    }
    for word, (name, line, page) in places.items():
        (hit, *_) = agent.search(word, mode="keyword")
        assert (hit.file, hit.line, hit.page) == (str(tmp_path / name), line, page)
    (tail,) = agent.search("ocelot", mode="keyword")
    assert tail.id in [hit.id for hit in agent.search("apply_vat")]
    assert FILES["src/tax.py"].split("\n")[tail.line - 1].strip() == tail.text.split("\n")[0]
    assert not agent.search("hidden_script").hits and agent.sessions().total == 0


def test_only_changes_are_redone(index, agent, tmp_path):
    write(tmp_path, FILES)
    index()
    write(tmp_path, {"guide.md": GUIDE.replace("dawn", "dusk"), "page.html": FILES["page.html"]})
    (tmp_path / "notes.txt").unlink()
    assert index() == {"indexed": 1, "unchanged": 2, "removed": 1, "skipped": {}}
    assert agent.search("dusk").hits and not agent.search("dawn walrus").hits
    assert index("--force")["indexed"] == 3 and len(agent.search("dusk", mode="keyword").hits) == 1


def test_a_folder_with_a_longer_name_is_left_alone(cli, agent, tmp_path):
    write(tmp_path, {"docs/a.md": "a", "docs-old/b.md": "b"})
    for folder in ("docs-old", "docs"):
        cli("index", tmp_path / folder, f"--agent={agent.name}")
    assert len(agent.documents()) == 2
    assert "There is no" in cli("index", tmp_path / "typo", f"--agent={agent.name}", status=1)


def test_what_is_skipped_is_reported(index, agent, tmp_path):
    key = "-" * 5 + "BEGIN RSA PRIVATE KEY" + "-" * 5
    files = {".gitignore": "*.log\r\nbuild/\r\n", "sub/.gitignore": "!keep.log", ".git/HEAD": "x"}
    files |= dict.fromkeys(["a.log", "sub/keep.log", "build/x.md", ".env.local", "id_rsa"], "x")
    files |= {"deploy": key, "a.png": b"\x89PNG\0\1\2", "old.txt": b"caf\xe9", "bad.pdf": "%PDF-"}
    write(tmp_path, files)
    (tmp_path / "link.md").symlink_to(tmp_path / "id_rsa")
    skipped = {
        why: [p.rpartition("/")[2] for p in paths] for why, paths in index()["skipped"].items()
    }
    assert skipped == {
        "may hold keys": [".env.local", "deploy", "id_rsa"],
        "ignored by git": ["a.log", "build"],
        "binary": ["a.png"],
        "a PDF that is damaged or locked": ["bad.pdf"],
        "a link": ["link.md"],
        "not Unicode: save it as UTF-8, or name its code page with --encoding": ["old.txt"],
    }
    assert str(tmp_path / "sub/keep.log") in [document.path for document in agent.documents()]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(index, agent, tmp_path, encoding):
    write(tmp_path, {"a.md": GUIDE, "B.MD": GUIDE.replace("\n", "\r\n").encode(encoding)})
    index()
    first, second = agent.search("snapshots", mode="keyword")
    assert (first.text, first.line) == (second.text, second.line)


def test_recall_draws_on_documents(index, agent, session, tmp_path):
    write(tmp_path, {"ops.md": "# Ops\n\nThe pager rota lives in ROTA-77."})
    index()
    assert "ops.md, line 1" in read(session.window([user("Where is ROTA-77?")]))
    assert "ops.md, line 1" in run(session, '<recall query="pager"/>')
    with pytest.raises(BadRequest, match="the hub's"):
        agent.ingest(f"file://{tmp_path}/ops.md", [user("x")])


def test_watching_follows_changes(hub, agent, tmp_path):
    agent.crystals()
    write(tmp_path, {"a.md": "aardvark"})
    command = [sys.executable, "-m", "hub", "index", tmp_path, f"--agent={agent.name}", "--watch"]
    environment = {**os.environ, "CRYSTAL_HUB_URL": hub.url, "CRYSTAL_HUB_TOKEN": hub.token}
    with subprocess.Popen(command, env=environment) as watcher:
        try:
            eventually(agent.documents)
            (tmp_path / "a.md").rename(tmp_path / "b.md")
            eventually(lambda: [d.path[-4:] for d in agent.documents()] == ["b.md"])
        finally:
            watcher.kill()


def test_a_workspace_takes_documents_within_its_members_limits(cli, hub, agent, tmp_path):
    write(tmp_path, {"guide.md": GUIDE})
    workspace = hub.client.workspace(f"w{uuid.uuid4().hex[:8]}")
    workspace.configure()
    cli("index", tmp_path, f"--workspace={workspace.name}")
    assert workspace.status().head.data["line"] == 5
    token = hub.client.credentials(agent.name).token
    workspace.add_member(agent.name, prefixes=["orders/"])
    with Hub(hub.url, token) as limited:
        assert limited.workspace(workspace.name).documents() == []
        with pytest.raises(Forbidden):
            limited.workspace(workspace.name).remove_document(str(tmp_path / "guide.md"))


def test_code_within_a_line_opens_no_fence(index, agent, tmp_path):
    write(tmp_path, {"a.md": "```ls``` lists.\n\n# Otters\n\nThey float.\n"})
    index()
    assert agent.search("float").hits[0].line == 3


def test_a_file_that_the_hub_refuses_costs_only_itself(cli, tmp_path):
    write(tmp_path / "files", {"a.txt": "large " * 200_000, "b.txt": "The walrus sleeps."})
    setting = {"CRYSTAL_HUB_MAX_REQUEST_MB": "1"}
    with LocalHub(tmp_path / "data", "--embedder=none", environment=setting) as hub:
        assert "refused" in cli("index", tmp_path / "files", "--agent=a", on=hub)
        assert hub.client.agent("a").search("walrus").hits
