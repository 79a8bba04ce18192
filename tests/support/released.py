"""Writes the data that later releases have to open, for both databases: `released.py VERSION`."""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from chat import assistant, chores, play, run, user
from paths import RELEASES
from postgres import Server, dump

from hub.admin.moving import move
from hub.cli.local import LocalHub
from vaults.backends.sqlite import backups

HISTORY = [user("Hello."), assistant("Hi."), user("Never use sudo."), *chores(0, 7), user("Next.")]


def fill(hub):
    scout, shared = hub.agent("scout"), hub.workspace("shop")
    scout.write("Deploys go out at noon", topic="deploys", keywords=["release"])
    scout.write("Deploys go out at dawn", topic="deploys")
    scout.write_scratchpad("Half way")
    scout.put_document("/docs/zoo.md", "0", [{"text": "Otters float", "heading": "Zoo", "line": 3}])
    session = scout.session("inbox", budget=3000)
    session.window([HISTORY[0], assistant("An abandoned reply."), user("No.")])
    play(session, HISTORY)
    run(session, '<evict id="ctx-7">noise</evict>')
    child = session.delegate("Check the deploys")
    hub.agent(child.name, token=child.token).finish("They are fine")
    shared.configure(rules=[{"prefix": "orders/"}])
    shared.add_member("scout", prefixes=["orders/"])
    shared.import_events([{"stream": "orders/eu", "text": "A kettle was refunded"}])
    shared.retain("kettles", "They break", events=["evt-1"])
    scout.share("crys-001", "@shop")
    session.window(HISTORY)
    scout.ingest("inbox", [], wait=True)
    helper = hub.agent("helper")
    for day, said in enumerate(
        ("Never book a night flight. I live in Berlin.", "I moved to Lisbon.")
    ):
        helper.session(f"day {day}", user="ann", project="trips").window([user(said)])
    helper.within(user="ann").write("Ann likes window seats")
    (desk := hub.workspace("desk")).configure()
    desk.add_standing_rule("Nobody deploys on Fridays.")
    hub.agent("lead", role="coordinator").session("plan").delegate("Book it", to="helper")
    helper.session("work").window([user("Hello")])
    helper.ingest("none", [], wait=True)


def everything_in(hub):
    scout, shared = hub.agent("scout"), hub.workspace("shop")
    session = scout.session("inbox")
    found = [scout.search(query, mode="keyword").hits[0].text for query in ("otters", "abandoned")]
    held = [scout.versions("crys-001"), scout.scratchpad().text, scout.documents(), scout.grants()]
    told = [session.history(), session.ledger(), session.rules(), session.turn(3), scout.children()]
    everything = [
        *found,
        *held,
        *told,
        hub.agents(),
        hub.workspaces(),
        shared.topics(),
        scout.audit(),
    ]
    if "helper" in {agent.name for agent in hub.agents()}:
        ann, work = hub.agent("helper").within(user="ann"), hub.agent("helper").session("work")
        everything += [ann.rules(), ann.crystals().crystals, ann.session("day 0").history()]
        everything += [work.turn(1), hub.workspace("desk").standing_rules()]
    return json.loads(json.dumps(everything, default=lambda model: model.model_dump(mode="json")))


def within(now, then):
    """A later release may add fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: within(now.get(key), old) for key, old in then.items()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(within, now, then))
    return now


if __name__ == "__main__":
    folder = RELEASES / sys.argv[1]
    with TemporaryDirectory() as data, LocalHub(Path(data)) as running:
        fill(running.client)
        backups.back_up(running.data, folder / "data")
        (folder / "expected.json").write_text(json.dumps(everything_in(running.client)))
    with TemporaryDirectory() as copy, Server() as server:
        move(str(shutil.copytree(folder / "data", Path(copy, "data"))), server.url)
        (folder / "postgresql.sql").write_text(dump(server.url))
