import json
import os
import uuid

import httpx
import pytest
from hypothesis import HealthCheck, settings
from postgres import IS_INSTALLED, Server, new_database
from processes import LocalHub, command

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def isolated_user(tmp_path_factory):
    """No test may find, or be steered by, the user's own hub."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("CRYSTAL_HUB_")]:
            patch.delenv(name)
        patch.setenv("CRYSTAL_HUB_DATA", str(tmp_path_factory.mktemp("home") / "data"))
        yield


@pytest.fixture(scope="session")
def needs():
    """Skips a test whose program or model is missing. In CI that is a failure."""

    def check(present, what):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

    return check


@pytest.fixture(scope="session")
def hub(tmp_path_factory):
    """A hub on keywords alone, which is quick and leaves the processor to the tests."""
    with LocalHub(tmp_path_factory.mktemp("plain") / "data", "--embedder=none") as running:
        yield running


@pytest.fixture(scope="session")
def full_hub(tmp_path_factory, needs):
    """A hub on default settings, with the real embedder."""
    with LocalHub(tmp_path_factory.mktemp("full") / "data") as running:
        problems = running.client.agent("first").ingest("none", [], wait=True).degraded
        needs(not problems, f"the embedding model: {problems}")
        yield running


@pytest.fixture
def agent(hub):
    return hub.client.agent(f"a{uuid.uuid4().hex[:12]}")


@pytest.fixture
def full_agent(full_hub):
    return full_hub.client.agent(f"a{uuid.uuid4().hex[:12]}")


@pytest.fixture
def session(agent):
    return agent.session("main", budget=8000)


@pytest.fixture
def http(hub):
    headers = {"Authorization": f"Bearer {hub.token}"}
    with httpx.Client(base_url=hub.url, headers=headers, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
def cli(hub):
    """Runs a command on `hub`, or on another, and gives what it printed."""

    def run(*words, status=0, on=hub, input=None):
        environment = {**os.environ, "CRYSTAL_HUB_TOKEN": on.token, "COLUMNS": "200"}
        environment["CRYSTAL_HUB_DATA"] = str(on.data)
        given = input if isinstance(input, bytes) else (input or "").encode()
        done = command(list(map(str, words)), environment, given)
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        if "--json" in words:
            return json.loads(done.stdout)
        return done.stdout + (done.stderr if status else "")

    return run


@pytest.fixture(scope="session")
def postgres(needs):
    needs(IS_INSTALLED, "PostgreSQL")
    with Server() as server:
        yield server


@pytest.fixture
def database(postgres):
    """The URL of an empty one."""
    return new_database(postgres.url)
