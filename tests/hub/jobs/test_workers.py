"""Hub, two workers, Redis and a Chroma server, started by the commands of compose.yaml."""

import json
import shutil
import signal
import uuid
import zlib

import pytest
from chat import log, read, user
from deployment import SERVICES, Deployment
from model_server import Model
from redis import Redis
from subjects import REVIEW, TRIP, parcels, tell
from waiting import eventually

QUERY = "what does the embassy need from us?"


@pytest.fixture(scope="module")
def running(tmp_path_factory, needs, full_hub):
    needs(shutil.which("redis-server"), "redis-server")
    with Deployment(tmp_path_factory.mktemp("deployment")) as deployment:
        yield deployment


@pytest.fixture
def deployment(running):
    running.restore()
    eventually(
        lambda: (
            (status := running.client.status()).jobs
            and status.jobs.workers == 2
            and not status.degraded
        )
    )
    return running


@pytest.fixture
def agent(deployment):
    made = deployment.client.agent(f"a{uuid.uuid4().hex[:12]}")
    tell(made)
    return made


def assert_whole(agent, passages):
    """Every passage has its vector and its place in the tree, and search is at full strength."""
    eventually(lambda: not agent.ingest("none", [], wait=True).degraded)
    for mode in ("beam", "vector"):
        hits = eventually(
            lambda mode=mode: not (found := agent.search(QUERY, mode=mode)).degraded and found.hits
        )
        assert hits[0].text in TRIP[:4]
    status = agent.index_status()
    assert (status.pending, status.failed) == (0, 0)
    assert agent.tree().root.passages == passages


def running_job(deployment):
    for key in deployment.redis.scan_iter("rq:job:*"):
        status, queue, worker = deployment.redis.hmget(key, "status", "origin", "worker_name")
        if status == "started" and queue.endswith("bulk"):
            return key, worker
    return None


def test_only_the_hubs_port_is_published_and_only_on_loopback():
    assert {name: service["ports"] for name, service in SERVICES.items() if "ports" in service} == {
        "hub": ["127.0.0.1:7717:7717"],
        "balancer": ["127.0.0.1:7717:7717"],
    }
    assert [name for name, service in SERVICES.items() if "healthcheck" not in service] == [
        "balancer"
    ]
    assert all(service["volumes"] for service in SERVICES.values())


def test_workers_run_every_job_and_give_the_same_results(deployment, agent, full_agent):
    tell(full_agent)
    for mode in ("hybrid", "beam", "vector"):
        here, there = (vault.search(QUERY, mode=mode).hits for vault in (full_agent, agent))
        assert [hit.text for hit in here] == [hit.text for hit in there]
        assert [hit.score for hit in here] == pytest.approx([hit.score for hit in there], abs=0.001)
    jobs = deployment.client.status().jobs
    assert jobs.runner == "rq" and {"embed", "cluster", "beam", "nearest"} <= jobs.done.keys()
    assert not (deployment.folder / "hub/data/index").exists()
    assert not list((deployment.folder / "worker-1/data").iterdir())


def test_a_worker_killed_in_mid_job_loses_nothing(deployment, agent):
    agent.ingest("logs", [user(log(f"unit{n}", 18)) for n in range(96)])
    with Redis("127.0.0.1", int(deployment.ports["6379"])) as raw:
        key, worker = eventually(lambda: running_job(deployment))
        job = json.loads(zlib.decompress(raw.hget(key, "data")))
    deployment.kill(
        *(name for name, p in list(deployment.processes.items()) if f"-{p.pid}-" in worker)
    )
    assert job[0] == "hub.jobs.worker.run" and len(deployment.processes) == 4
    assert_whole(agent, 16 + 96)


def test_a_job_that_was_taken_but_never_started_is_made_again(deployment, agent):
    workers = [deployment.processes[name] for name in ("worker-1", "worker-2")]
    for worker in workers:
        worker.send_signal(signal.SIGSTOP)
    try:
        eventually(lambda: not deployment.redis.info("clients")["blocked_clients"])
        agent.ingest("more", [user("One more note")])
        (queue,) = eventually(lambda: deployment.redis.keys("rq:queue:*:bulk"))
        assert deployment.redis.lpop(queue)
    finally:
        for worker in workers:
            worker.send_signal(signal.SIGCONT)
    assert_whole(agent, 16 + 1)


def test_flushing_redis_loses_nothing(deployment, agent):
    agent.ingest("logs", [user(log(f"flush{n}", 18)) for n in range(64)])
    eventually(lambda: running_job(deployment))
    deployment.redis.flushall()
    assert_whole(agent, 16 + 64)


@pytest.mark.parametrize("wiped", [False, True])
def test_restarting_chroma_loses_nothing(deployment, agent, wiped):
    deployment.kill("chroma")
    done = agent.ingest("depot", parcels(20), wait=True)
    assert done.pending >= 20 and "vector index does not answer" in done.degraded[0]
    found = agent.search("parcel 7", mode="vector")
    assert found.hits[0].message_id == "p7" and found.degraded
    if wiped:
        shutil.rmtree(deployment.folder / "chroma/data")
    deployment.restore()
    assert_whole(agent, 16 + 20)


@pytest.mark.parametrize("down", [["redis"], ["worker-1", "worker-2"]])
@pytest.mark.parametrize("frozen", [False, True])
def test_a_turn_is_whole_while_a_backend_is_down_or_slow(deployment, agent, down, frozen):
    agent.write("Sam is away until Friday", keywords=["code review"])
    session = agent.session("s")
    history = [user("Hello.")]
    session.window(history)
    if frozen:
        for name in down:
            deployment.processes[name].send_signal(signal.SIGSTOP)
    else:
        deployment.kill(*down)
    try:
        window = session.window([*history, user("Which race condition did the code review find?")])
        assert not window.degraded and REVIEW[0] in read(window)
        assert (found := agent.search("race condition", mode="beam")).degraded and found.hits
    finally:
        for name in down if frozen else []:
            deployment.processes[name].send_signal(signal.SIGCONT)
    deployment.restore()
    assert_whole(agent, 16 + 2)


def test_retrieval_goes_ahead_of_bulk_work(deployment, agent):
    agent.ingest("logs", [user(log(f"bulk{n}", 18)) for n in range(128)])
    eventually(lambda: running_job(deployment))
    found = agent.search(QUERY, mode="beam")
    assert not found.degraded and found.hits[0].text in TRIP[:4]
    assert agent.index_status().pending


def test_a_worker_stops_cleanly(deployment):
    worker = deployment.processes.pop("worker-2")
    worker.terminate()
    assert worker.wait(60) == 0
    eventually(lambda: deployment.client.status().jobs.workers == 1)


def test_reflection_runs_on_workers_and_its_key_passes_not_through_redis(tmp_path, running):
    key = "key-" + uuid.uuid4().hex
    with Model() as model:
        deployment = Deployment(tmp_path)
        deployment.environment |= {
            "CRYSTAL_HUB_UPSTREAMS": json.dumps({"default": {"url": model.url, "key_env": "KEY"}}),
            "CRYSTAL_HUB_REFLECTION_MODEL": "small",
            "KEY": key,
        }
        jobs = []

        def script(request):
            with Redis("127.0.0.1", int(deployment.ports["6379"])) as raw:
                queued = (raw.hget(name, "data") for name in raw.scan_iter("rq:job:*"))
                jobs.extend(zlib.decompress(job).decode() for job in queued if job)
            rules = [{"sentence": 1, "lifetime": "lasting"}]
            return json.dumps(
                {"rules": rules, "accepted": [], "changes": [], "done": [], "profile": []}
            )

        model.script = script
        with deployment:
            agent = deployment.client.agent("a")
            agent.session("s").window([user("hm, slog like everywhere else")])
            assert deployment.client.reflect("a").marks == 1 and agent.rules()
        assert model.headers[0]["authorization"] == f"Bearer {key}"
        assert "slog" in str(jobs) and key not in str(jobs)
