import json
import shutil
import sqlite3
from contextlib import closing

import httpx
import pytest
from chat import read, user
from paths import RELEASES
from processes import LocalHub
from prometheus_client.parser import text_string_to_metric_families
from released import HISTORY, everything_in, within


def test_metrics_count_by_route_and_name_nobody(http, agent, hub):
    agent.write("x")
    text = http.get("/metrics").text
    samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    written = {"method": "POST", "route": "/v1/agents/{agent}/crystals", "status": "200"}
    assert any(s.name.endswith("_count") and s.labels == written and s.value for s in samples)
    assert f"crystal_hub_agents {len(hub.client.agents())}" in text and agent.name not in text
    assert http.get("/metrics", headers={"Authorization": "Bearer no"}).status_code == 401


def test_the_log_is_json_without_content_or_secrets(tmp_path):
    secret = "tr0ub4" + "dor"
    settings = {"CRYSTAL_HUB_LOG_FORMAT": "json", "CRYSTAL_HUB_LOG_REQUESTS": "true"}
    with (
        (tmp_path / "log").open("wb") as log,
        LocalHub(
            tmp_path / f"password={secret}", "--embedder=none", environment=settings, log=log
        ) as hub,
    ):
        hub.client.agent("marmot").session("marmot").window([user("A marmot")])
        httpx.get(f"{hub.url}/marmot", trust_env=False)
    lines = list(map(json.loads, (tmp_path / "log").read_text().splitlines()))
    assert any(line.get("route", "").endswith("/window") for line in lines) and "REDACTED" in str(
        lines
    )
    assert not any(word in str(lines) for word in ("marmot", secret, hub.token))


def test_the_doctor_mends_what_it_can(tmp_path, cli):
    with LocalHub(tmp_path, "--embedder=none") as hub:
        hub.client.agent("a").write("Otters hold hands")
        assert cli("doctor", on=hub) == "Nothing is wrong.\n"
        hub.kill()
        tmp_path.chmod(0o755)
        with closing(sqlite3.connect(tmp_path / "vaults/a/vault.db")) as db, db:
            db.execute("DELETE FROM crystal_terms")
        assert cli("doctor", "--dry-run", on=hub, status=1).count("Found: ") == 3
        assert cli("doctor", on=hub).count("Mended: ") == 3
        assert cli("doctor", on=hub) == "Nothing is wrong.\n"
        hub.start()
        assert hub.client.agent("a").search("otters").hits


def test_the_doctor_restores_the_index_of_a_running_hub(tmp_path, cli, full_hub):
    with LocalHub(tmp_path) as hub:
        hub.client.agent("a").ingest("s", [{"role": "user", "content": "My cat is ill"}], wait=True)
        assert cli("doctor", on=hub) == "Nothing is wrong.\n"
        with closing(sqlite3.connect(tmp_path / "vaults/a/vault.db")) as db, db:
            db.execute("INSERT INTO failures VALUES ('tree', 'cluster', 'It failed', 0)")
        assert cli("doctor", on=hub) == "Mended: The vector index of a is incomplete.\n"
        assert hub.client.agent("a").index_status().failed == 0


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)
def test_a_released_data_folder_opens_whole(release, tmp_path):
    with LocalHub(shutil.copytree(release / "data", tmp_path / "data"), "--embedder=none") as hub:
        then, now = json.loads((release / "expected.json").read_bytes()), everything_in(hub.client)
        assert within(now, then) == then
        window = hub.client.agent("scout").session("inbox", budget=3000).window(HISTORY)
        assert not window.rewritten and "Never use sudo." in read(window)


def test_of_an_old_vault_only_what_no_session_wrote_is_common(tmp_path):
    data = shutil.copytree(RELEASES / "0.2.0/data", tmp_path / "data")
    with closing(sqlite3.connect(data / "vaults/scout/vault.db")) as db, db:
        everyones = db.execute("SELECT count(*) FROM crystals WHERE deleted IS NULL").fetchone()[0]
    cited = shutil.copytree(data, tmp_path / "cited")
    with closing(sqlite3.connect(cited / "vaults/scout/vault.db")) as db, db:
        db.execute(
            "INSERT INTO crystal_sources SELECT 1, 1, max(id), 0 FROM events WHERE origin = 'user'"
        )

    for folder, common in ((data, everyones), (cited, everyones - 1)):
        with LocalHub(folder, "--embedder=none") as hub:
            scout = hub.client.agent("scout")
            assert len(scout.crystals()) == everyones
            assert len(scout.within(user="ann").crystals()) == common


def test_the_rules_of_the_first_release_are_classified_again(tmp_path):
    data = shutil.copytree(RELEASES / "0.1.0/data", tmp_path / "data")
    with closing(sqlite3.connect(data / "vaults/scout/vault.db")) as db, db:
        db.execute("UPDATE rules SET form = 2 WHERE text = 'Check log 1.'")
        db.execute("INSERT INTO rules VALUES (20, 2, NULL, 'Looks good', 9, NULL, 'admin', 0)")
    retired = shutil.copytree(data, tmp_path / "retired")
    with closing(sqlite3.connect(retired / "vaults/scout/vault.db")) as db, db:
        db.execute("UPDATE rules SET unpinned = 1 WHERE text = 'Never use sudo.'")

    for folder, kept in ((data, [("rule-1", "lasting")]), (retired, [])):
        with LocalHub(folder, "--embedder=none") as hub:
            session = hub.client.agent("scout").session("inbox")
            assert [(r.id, r.lifetime) for r in session.rules()] == [*kept, ("rule-20", "task")]
            assert session.history() == HISTORY


def test_an_old_vault_gains_the_vectors_of_its_sentences(tmp_path, full_hub):
    with LocalHub(shutil.copytree(RELEASES / "0.1.0/data", tmp_path / "data")) as hub:
        scout = hub.client.agent("scout")
        assert scout.search("sudo").hits[0].text == "Never use sudo."
        assert not scout.ingest("none", [], wait=True).degraded
        assert not scout.within(user="ann").search("sudo", mode="keyword").hits
    with closing(sqlite3.connect(tmp_path / "data/vaults/scout/vault.db")) as db:
        embedded = "SELECT kind FROM passages JOIN vectors USING (hash) WHERE text = ?"
        assert ("statement",) in db.execute(embedded, ["Never use sudo."]).fetchall()
