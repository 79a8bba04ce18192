import json
import os
import subprocess
import sys
import uuid
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from chat import assistant, read, user
from processes import LocalHub
from waiting import eventually

from agent_sdk import BadRequest, Conflict, Forbidden, Hub, NotFound

EVENTS = [
    {
        "stream": "orders/eu",
        "type": "refund",
        "time": "2025-03-02T10:00:00Z",
        "text": "Refund for a broken kettle",
    },
    {
        "stream": "orders/us",
        "type": "sale",
        "time": "2025-03-01T10:00:00Z",
        "data": {"item": "kettle", "price": 30},
    },
    {
        "stream": "hr/pay",
        "type": "note",
        "time": "2025-03-03T10:00:00Z",
        "text": "The kettle team gets a bonus",
    },
]


class Place:
    """A workspace with the three events, as the admin and as its members see it."""

    def __init__(self, hub, closing):
        self.hub, self.closing = hub, closing
        self.admin = hub.client.workspace(f"w{uuid.uuid4().hex[:8]}")
        self.name = self.admin.name
        self.admin.configure()
        self.admin.import_events(EVENTS, wait=True)

    def member(self, *prefixes):
        made = self.hub.client.create_agent(f"m{uuid.uuid4().hex[:8]}")
        self.admin.add_member(made.name, prefixes=prefixes)
        client = self.closing.enter_context(Hub(self.hub.url, made.token))
        headers = {"Authorization": f"Bearer {made.token}"}
        base = f"{self.hub.url}/v1/workspaces/{self.name}"
        http = self.closing.enter_context(
            httpx.Client(base_url=base, headers=headers, trust_env=False)
        )
        return client.workspace(self.name), client.agent(made.name), http


@pytest.fixture
def closing():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def place(hub, closing):
    return Place(hub, closing)


def ids(response):
    assert response.status_code == 200, response.text
    return [event["id"] for event in response.json()["events"]]


def test_the_default_workspace_is_stopped_until_started(tmp_path):
    with LocalHub(tmp_path, "--embedder=none") as hub:
        default = hub.client.workspace("default")
        assert [(w.name, w.running) for w in hub.client.workspaces()] == [("default", False)]
        with pytest.raises(Conflict, match="set default --start"):
            default.import_events(EVENTS)
        default.configure(running=True)
        assert default.import_events(EVENTS).added == 3
        assert default.status().head.stream == "hr/pay"


def test_rules_decide_what_is_taken(place):
    rules = [
        {"prefix": "logs/", "condition": "level == 'error' && type != 'test'"},
        {"prefix": "orders/"},
    ]
    place.admin.configure(rules=rules)
    rows = [{"stream": "logs/a", "level": level, "text": "x"} for level in ("error", "info")]
    done = place.admin.import_events([*rows, {"stream": "orders/x"}, {"stream": "misc"}])
    assert (done.added, done.filtered) == (2, 2)
    with pytest.raises(BadRequest, match="JMESPath"):
        place.admin.configure(rules=[{"condition": "level =="}])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_bad_rows_are_reported_and_a_second_import_adds_nothing(place, encoding):
    good = '{"Stream": "s", "text": "café"}'
    lines = [good, "", "{torn", '{"text": "x"}', '{"stream": "s", "time": "01/02/2024"}', "7", good]
    content = "\r\n".join(lines).encode(encoding)
    first, second = (place.admin.import_events(content) for _ in range(2))
    assert (first.added, first.skipped, second.added, second.skipped) == (2, 0, 0, 2)
    causes = {3: "not JSON", 4: "`stream`", 5: "`time`", 6: "no JSON object"}
    assert [bad.row for bad in first.errors] == list(causes)
    assert all(causes[bad.row] in bad.error for bad in first.errors)
    assert place.admin.status().head.text == "café"
    with pytest.raises(BadRequest, match="not JSON"):
        place.admin.import_events(b'[{"stream": "s"},')


def test_a_limited_member_sees_and_feeds_only_its_streams(place):
    workspace, agent, http = place.member("orders/")
    place.admin.retain("bonus", "The kettle team gets one", events=["evt-3"])
    place.admin.retain("kettles", "The kettle breaks", events=["evt-1"])
    assert {stream.name for stream in workspace.streams()} == {"orders/eu", "orders/us"}
    assert (
        [fact.topic for fact in workspace.recall("kettle")]
        == [f.topic for f in workspace.topics()]
        == ["kettles"]
    )
    assert workspace.status().events == 2 and workspace.status().head.stream == "orders/us"
    http.post("inquiries")
    assert sorted(ids(http.post("inquiries/inq-1/search", json={"queries": "kettle"}))) == [
        "evt-1",
        "evt-2",
    ]
    assert (
        ids(http.post("inquiries/inq-1/search", json={"queries": "kettle", "streams": "hr"})) == []
    )
    assert http.post("inquiries/inq-1/read", json={"events": "evt-3"}).status_code == 404
    assert "start with orders/" in workspace.import_events([{"stream": "hr/pay"}]).errors[0].error
    with pytest.raises(Forbidden, match="taken"):
        workspace.retain("bonus", "None")
    place.admin.remove_member(agent.name)
    with pytest.raises(Forbidden):
        workspace.streams()


@pytest.mark.parametrize(
    ("flag", "refused"),
    [
        ("disable_memory", {"facts", "recall", "topics"}),
        ("disable_imports", {"events"}),
        ("disable_inquiries", {"inquiries"}),
        ("read_only", {"facts", "events"}),
    ],
)
def test_each_flag_refuses_by_name(place, flag, refused):
    _, _, http = place.member()
    place.admin.configure(**{flag: True})
    bodies = {"facts": {"topic": "t", "fact": "x"}, "events": {"stream": "s"}}
    bodies |= {"recall": {"query": "x"}, "topics": {}, "inquiries": {}}
    answers = {path: http.post(path, json=body) for path, body in bodies.items()}
    assert {path for path, answer in answers.items() if answer.status_code != 200} == refused
    assert all(answers[path].status_code == 403 and flag in answers[path].text for path in refused)


def test_an_inquiry_gathers_forgets_and_is_private(place):
    _, _, http = place.member()
    _, _, other = place.member()
    assert [http.post("inquiries").json()["id"] for _ in range(2)] == ["inq-1", "inq-2"]

    def search(inquiry, **fields):
        return sorted(ids(http.post(f"inquiries/{inquiry}/search", json=fields)))

    assert search("inq-1", queries=["refund", "bonus", "price"]) == ["evt-1", "evt-2", "evt-3"]
    assert ids(http.get("inquiries/inq-1")) == ["evt-2", "evt-1", "evt-3"]
    http.post("inquiries/inq-1/forget", json={"events": ["evt-1"]})
    assert search("inq-1", queries="kettle") == ["evt-2", "evt-3"]
    read_again = http.post("inquiries/inq-1/read", json={"events": "evt-1,evt-2"}).json()
    assert read_again["size"] == 2 and read_again["events"][1]["data"] == EVENTS[1]
    assert search("inq-2", queries="kettle", streams=["orders/"], types=["refund"]) == ["evt-1"]
    assert other.get("inquiries/inq-1").status_code == 404
    http.delete("inquiries/inq-1")
    assert [http.get(f"inquiries/inq-{n}").status_code for n in (1, 2)] == [404, 200]


def test_an_idle_inquiry_closes(tmp_path, closing):
    with LocalHub(
        tmp_path, "--embedder=none", environment={"CRYSTAL_HUB_INQUIRY_IDLE_MINUTES": "1e-9"}
    ) as hub:
        _, _, http = Place(hub, closing).member()
        assert http.post("inquiries").status_code == 200
        assert "An idle one closes" in http.get("inquiries/inq-1").text


def test_topics_and_streams_are_found_by_meaning_and_a_topic_supersedes(full_hub, closing):
    workspace, agent, _ = Place(full_hub, closing).member()
    workspace.retain("vacation policy", "Twenty days")
    workspace.retain("database backups", "Nightly", keywords=["cron"], events=["evt-1"])
    assert workspace.retain("Vacation  Policy", "Twenty-five days").version == 2
    workspace.import_events([{"stream": "weather_forecasts"}], wait=True)
    (fact,) = workspace.topics("holiday leave")
    assert (fact.text, fact.author) == ("Twenty-five days", agent.name)
    assert workspace.recall("cron")[0].events == ["evt-1"]
    assert workspace.streams("rain and storms")[0].name == "weather_forecasts"
    status = workspace.status()
    assert status.pending == 0 < status.passages


def test_a_crystal_shared_with_a_workspace_reaches_its_members_while_they_are(place):
    (_, author, _), (workspace, reader, _) = place.member(), place.member()
    author.write("Descale it monthly", keywords=["kettle"])
    author.share("crys-001", f"@{place.name}")
    shared = f"{author.name}/crys-001"
    assert [fact.id for fact in workspace.recall("descale")] == [shared]
    assert f"[{shared}] Descale" in read(reader.session("s").window([user("The kettle?")]))
    assert "Descale it" not in reader.session("s").preview("Descale the kettle monthly").text
    place.admin.configure(running=False)
    assert reader.search("descale").hits == []
    place.admin.configure(running=True)
    place.admin.remove_member(reader.name)
    with pytest.raises(NotFound):
        reader.read(shared)
    reader.write("Spam")
    with pytest.raises(Forbidden, match="members"):
        reader.share("crys-001", place.name)


def test_a_published_session_flows_through_the_rules_and_waits_out_a_stop(place):
    workspace, agent, _ = place.member()
    place.admin.configure(rules=[{"condition": "type == 'assistant'"}])
    session, history = (
        agent.session("ops"),
        [user("Status?"), assistant("Pump 4 is down"), user("And?")],
    )
    session.window(history)
    session.publish(place.name)
    eventually(lambda: workspace.status().head.text == "Pump 4 is down")
    place.admin.configure(running=False)
    session.window([*history, assistant("Pump 4 is back"), user("Good.")])
    place.admin.configure(running=True)
    eventually(lambda: workspace.status().head.text == "Pump 4 is back")
    assert [(s.name, s.events) for s in workspace.streams("ops")] == [(f"{agent.name}/ops", 2)]
    with pytest.raises(Forbidden, match="not among the streams"):
        place.member("orders/")[1].session("ops").publish(place.name)


def test_the_printed_commands_run_and_hold_no_secret(place, http, tmp_path):
    _, agent, _ = place.member()
    (tmp_path / "events.jsonl").write_text(json.dumps({"stream": "orders/new", "text": "x"}))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {
        **os.environ,
        "CRYSTAL_HUB_TOKEN": place.hub.token,
        "PATH": path,
        "COLUMNS": "200",
    }
    text = "\n".join(
        http.get(f"/v1/workspaces/{place.name}/{topic}-help").json()["text"]
        for topic in ("import", "management")
    )
    commands = [
        line.replace("AGENT", agent.name)
        for line in text.splitlines()
        if line.startswith("crystal-hub")
    ]
    printed = subprocess.check_output(
        ["sh", "-ec", "\n".join(commands)], cwd=tmp_path, env=environment, text=True
    )
    assert place.hub.token not in text and len(commands) == 9
    for expected in (
        "1 added",
        'logs/* level == `"error"`',
        f"{agent.name} (orders/)",
        "stopped, disable_memory",
    ):
        assert expected in printed


@pytest.mark.parametrize("condition", ['level == "error"', "nonesuch(level)"])
def test_a_condition_that_could_never_hold_is_refused(place, condition):
    with pytest.raises(BadRequest, match="condition"):
        place.admin.configure(rules=[{"condition": condition}])


def test_a_condition_on_a_missing_field_does_not_match(place):
    place.admin.configure(rules=[{"condition": "contains(title, 'x')"}])
    assert place.admin.import_events([{"stream": "s"}]).filtered == 1


def test_a_misspelt_limit_grants_nothing(place, http, agent):
    agent.crystals()
    route = f"/v1/workspaces/{place.name}/members/{agent.name}"
    assert http.put(route, json={"prefix": ["orders/"]}).status_code == 400
    assert http.get(f"/v1/agents/@{place.name}/crystals").status_code == 404


def test_a_reused_id_and_a_bare_date_are_bad_rows(place):
    rows = [{"id": 1, "text": "a"}, {"id": 1, "text": "b"}, {"time": 20250301}]
    done = place.admin.import_events([{"stream": "s", **row} for row in rows])
    assert (done.added, [bad.row for bad in done.errors]) == (1, [2, 3])


def test_a_last_reply_is_published_once(place):
    _, agent, _ = place.member()
    session = agent.session("s")
    session.publish(place.name)
    session.window([user("Why?")])
    session.output("Because.")
    eventually(lambda: place.admin.status().head.text == "Because.")
    session.window([user("Why?"), assistant("Because."), user("Thanks")])
    eventually(lambda: place.admin.status().head.text == "Thanks")
    assert place.admin.status().events == len(EVENTS) + 3


def test_suggested_commands_keep_to_the_tls_of_a_proxy(place):
    *_, http = place.member()
    forwarded = {"Host": "hub.test:8443", "X-Forwarded-Proto": "https"}
    assert "--url https://hub.test:8443" in http.get("/import-help", headers=forwarded).text
