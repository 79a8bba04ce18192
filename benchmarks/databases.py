"""What a user's turn costs on PostgreSQL against SQLite, and among 10,000 vaults against 10.

Run it under `scripts/with-postgres`. Each hub has an agent with one conversation of LoCoMo. A turn
is a window after a question and the output of a reply, and the hubs take turns.
"""

import os
import uuid
from contextlib import ExitStack

import psycopg
from corpora import arguments, fresh_hub, locomo
from timing import Clock

from hub.cli.local import LocalHub

TURNS, FEW = 40, 10


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--vaults", type=int, default=10_000)
    given, clock = parser.parse_args(), Clock()
    talk, crowded = locomo(given.data)[0], f"PostgreSQL among {given.vaults:,} vaults"
    with ExitStack() as running:
        urls = {"PostgreSQL": new_database(), crowded: new_database()}
        hubs = {"SQLite": running.enter_context(fresh_hub())}
        for (name, url), vaults in zip(urls.items(), (FEW, given.vaults), strict=True):
            hubs[name] = running.enter_context(fresh_hub(f"--database={url}"))
            _add_vaults(hubs[name], url, vaults - 1)
        for hub in hubs.values():
            for name, messages in talk.sessions.items():
                hub.client.agent("timed").ingest(name, messages)
            hub.client.agent("timed").ingest("none", [], wait=True)
        sessions = {
            n: hub.client.agent("timed").session("s", budget=16_000) for n, hub in hubs.items()
        }
        history = []
        for n, (question, _) in enumerate(talk.questions[:TURNS]):
            history.append({"role": "user", "content": question})
            reply = f"That is question {n}, and I will look it up."
            for name, session in sessions.items():
                with clock.timing(name):
                    session.window(history)
                    session.output(reply)
            history.append({"role": "assistant", "content": reply})
    clock.report("PostgreSQL", clock["SQLite"], 1.5, f"the {clock['SQLite']:.1f} ms on SQLite")
    clock.report(crowded, clock["PostgreSQL"], 1.3, f"a turn among {FEW}")


def new_database() -> str:
    name, url = f"hub{uuid.uuid4().hex}", os.environ["DATABASE_URL"]
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return url.replace("/postgres?", f"/{name}?")


def _add_vaults(hub: LocalHub, url: str, count: int) -> None:
    """One small vault is made through the hub, and the server copies its rows for the others."""
    agent = hub.client.agent("a0")
    agent.session("s").window([{"role": "user", "content": "Never ship on a Friday. Hello."}])
    agent.session("s").output("<vault_write>Releases go out on Tuesdays</vault_write>")
    agent.ingest("s", [], wait=True)
    with psycopg.connect(url, options="-c search_path=crystal_hub") as db:
        others = f"'a' || n FROM generate_series(1, {count - 1}) n"
        db.execute(f"INSERT INTO vaults (name) SELECT {others}")
        agents = "agents (vault_id, role, salt, created, name)"
        db.execute(f"INSERT INTO {agents} SELECT 0, 'agent', '', 0, {others}")
        ((first,),) = db.execute("SELECT id FROM vaults WHERE name = 'a0'")
        for (table,) in db.execute("SELECT name::text FROM vault_tables").fetchall():
            columns = db.execute(f"SELECT * FROM {table} LIMIT 0").description[1:]
            db.execute(f"DELETE FROM {table} WHERE vault_id > {first}")
            db.execute(
                f"""INSERT INTO {table} SELECT v.id, {", ".join(f"t.{c.name}" for c in columns)}
                    FROM vaults v, {table} t WHERE v.id > {first} AND t.vault_id = {first}"""
            )
        db.execute("ANALYZE")


if __name__ == "__main__":
    main()
