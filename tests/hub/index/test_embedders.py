"""Remote embedders against loopback servers, and local ones for real."""

import json
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest
from chat import assistant, read, user
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from processes import LocalHub
from providers import KEY, POISON, Provider, remote
from subjects import GARDEN, TRIP, parcels, tell
from waiting import eventually

from hub.index.embedders import DEFAULT_MODELS, LocalOptions, Spec, load
from hub.index.embedders.onnx_model import OnnxModel

RUSSIAN = ["Щенок погрыз диван", "Налоги нужно заплатить в апреле", "Поезд уходит в шесть утра"]


@pytest.fixture
def provider():
    with Provider() as server:
        yield server


@pytest.fixture
def credentials(tmp_path, provider):
    """Made up for this test. They keep the providers' libraries from looking for real ones."""
    key = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    account = {
        "type": "service_account",
        "project_id": "lab",
        "client_email": "hub@lab.example",
        "private_key": key.decode(),
        "token_uri": f"{provider.url}/token",
    }
    (tmp_path / "account.json").write_text(json.dumps(account))
    return {
        "GOOGLE_APPLICATION_CREDENTIALS": str(tmp_path / "account.json"),
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": KEY,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "NO_PROXY": "127.0.0.1",
    }


@pytest.mark.parametrize(
    ("kind", "model", "largest", "purposes"),
    [
        ("openai", "text-embedding-3-small", 2048, {None}),
        ("ollama", "nomic-embed-text", 2100, {None}),
        ("vertex", "text-embedding-005", 250, {"RETRIEVAL_QUERY", "RETRIEVAL_DOCUMENT"}),
        ("vertex", "gemini-embedding-001", 1, {"RETRIEVAL_QUERY", "RETRIEVAL_DOCUMENT"}),
        ("bedrock", "amazon.titan-embed-text-v2:0", 1, {None}),
        ("bedrock", "cohere.embed-english-v3", 96, {"search_query", "search_document"}),
    ],
)
def test_each_provider_is_used_up_to_its_limits(
    tmp_path, provider, credentials, kind, model, largest, purposes
):
    long = [user(f"Page {n}. " + "lorem ipsum dolor " * 40) for n in range(min(largest, 150))]
    with remote(tmp_path, provider, kind, model, credentials, embedding_batch=2100) as hub:
        agent = hub.client.agent("a")
        provider.faults += [429, 503]
        agent.ingest("s", [*parcels(largest + 60), *long])
        tell(agent)
        assert agent.search("aphids eating leaves", mode="vector").hits[0].text == GARDEN[1]
        assert not agent.search("word " * 2000, mode="vector").degraded
    assert provider.refusals == [503, 429]
    assert max(len(texts) for _, texts in provider.batches) == largest
    assert {purpose for purpose, _ in provider.batches} == purposes


def test_a_wrong_key_is_reported_without_itself_and_openais_key_stays_home(tmp_path, provider):
    with remote(tmp_path, provider, embedding_api_key="wrong-one") as hub:
        (problem,) = hub.client.status().degraded
    assert "401" in problem and "wrong-one" not in problem
    with remote(
        tmp_path, provider, environment={"OPENAI_API_KEY": KEY}, embedding_api_key=""
    ) as hub:
        assert "401" in hub.client.status().degraded[0]


def test_a_text_that_always_fails_is_reported_and_holds_up_no_other(tmp_path, provider):
    with remote(tmp_path, provider) as hub:
        agent = hub.client.agent("a")
        done = agent.ingest(
            "s", [*parcels(20), assistant(f"This is {POISON}"), *parcels(20, 20)], wait=True
        )
        status, attempts = agent.index_status(), len(provider.refusals)
        assert (done.pending, status.failed, agent.tree().root.passages) == (
            0,
            2,
            40,
        )  # Its sentence too.
        assert "content filter" in status.failures[0].error
        assert "given up on" in hub.client.status().degraded[0]
        assert agent.search(POISON, mode="keyword").hits[0].path == ["unsorted"]
        agent.ingest("s", parcels(1, 40), wait=True)
        assert len(provider.refusals) == attempts
        agent.reindex()
        eventually(lambda: len(provider.refusals) > attempts)


def test_a_slow_provider_does_not_hold_up_a_turn(tmp_path, provider):
    with remote(tmp_path, provider, retrieval_seconds=0.2) as hub:
        agent = hub.client.agent("a")
        tell(agent)
        provider.open.clear()
        window = agent.session("s").window([user("Are aphids eating the tomato leaves?")])
        provider.open.set()
        assert "did not answer in time" in window.degraded[0] and GARDEN[1] in read(window)


def test_a_new_model_re_embeds_in_the_background_and_mixes_nothing(tmp_path, provider):
    with remote(tmp_path, provider, model="small") as hub:
        tell(hub.client.agent("a"))
        hub.client.agent("a").ingest("depot", parcels(200), wait=True)
    with remote(tmp_path, provider, model="much-larger", embedding_batch=1) as hub:
        agent = hub.client.agent("a")
        eventually(lambda: agent.index_status().pending)
        assert agent.search("aphids eating leaves").hits[0].text == GARDEN[1]
        assert agent.ingest("none", [], wait=True).pending == 0
        for mode in ("beam", "vector"):
            hit = agent.search(GARDEN[1], mode=mode).hits[0]
            assert (hit.text, hit.score) == (GARDEN[1], pytest.approx(1, abs=0.001))
        assert agent.tree().root.passages == 216


def test_the_default_model_is_not_asked_about_a_script_that_it_cannot_read(full_agent):
    session, history = full_agent.session("s"), [user("Hello."), assistant("Hi.")]
    session.window(history[:1])
    for note in [*RUSSIAN, "服务器每晚重启"]:
        full_agent.write(note)
    full_agent.ingest("old", [user(note) for note in RUSSIAN], wait=True)
    for request in ("Расскажи анекдот про кота", "今天天气怎么样"):
        assert session.window([*history, user(request)]).messages[-1] == user(request)
    assert RUSSIAN[2] in read(session.window([*history, user("Когда уходит поезд?")]).messages[-1])


@pytest.fixture(scope="module")
def multilingual(tmp_path_factory, needs):
    needs(find_spec("sentence_transformers"), "the `models` extra: make .venv/models")
    model = "--embedding-model=sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    with LocalHub(
        tmp_path_factory.mktemp("torch"), "--embedder=sentence-transformers", model
    ) as hub:
        yield hub.client


def test_a_multilingual_model_finds_russian_by_meaning(multilingual):
    agent = multilingual.agent("a")
    assert not agent.ingest("s", [user(note) for note in RUSSIAN], wait=True).degraded
    for query in ("собака испортила мебель", "the dog ruined the furniture"):
        assert agent.search(query).hits[0].text == RUSSIAN[0]
        assert agent.search(query, mode="keyword").hits == []


def test_reranking_goes_toward_the_question(multilingual):
    agent = multilingual.agent("b")
    tell(agent)
    for question, note in (
        ("How long does it take to get one?", TRIP[3]),
        ("What colour of ink is required?", TRIP[2]),
    ):
        found = agent.search("Japan visa", question=question, limit=3)
        assert not found.degraded and found.hits[0].text == note
        assert "rerank" in found.hits[0].explanation


def test_a_reranker_that_cannot_load_leaves_the_hits_as_they_are(tmp_path):
    environment = {"CRYSTAL_HUB_RERANKER": str(tmp_path / "absent"), "HF_HUB_OFFLINE": "1"}
    with LocalHub(tmp_path, "--embedder=none", environment=environment) as hub:
        agent = hub.client.agent("a")
        agent.ingest("s", [user(note) for note in TRIP])
        found = agent.search("visa", rerank=True)
        assert found.hits == agent.search("visa").hits and "cannot be loaded" in found.degraded[-1]


@pytest.mark.parametrize(
    "look_up",
    [
        lambda session: session.window([user("Are aphids eating the tomato leaves?")]),
        lambda session: session.output('<vault_write>a</vault_write><recall query="aphids"/>'),
        lambda session: session.run_tool("recall", {"query": "aphids"}),
        lambda session: session.output("<hub_delegate>Deal with the aphids</hub_delegate>"),
    ],
    ids=["window", "tag", "tool", "delegation"],
)
def test_a_vault_takes_writes_while_a_lookup_waits(tmp_path, provider, look_up):
    with remote(tmp_path, provider, retrieval_seconds=50) as hub, ThreadPoolExecutor() as pool:
        agent = hub.client.agent("a")
        tell(agent)
        provider.open.clear()
        waiting = pool.submit(look_up, agent.session("s"))
        assert provider.holding.wait(60)
        assert agent.write("Written meanwhile").outcome == "created" and not waiting.done()
        provider.open.set()
        assert waiting.result()


@pytest.mark.parametrize(
    ("name", "files", "pooling", "prefixes"),
    [
        ("plain", {}, "mean", ("", "")),
        ("e5-small-v2", {}, "mean", ("query: ", "passage: ")),
        ("granite-embedding-30m", {}, "cls", ("", "")),
        (
            "mine",
            {
                "1_Pooling/config.json": {"pooling_mode_cls_token": True, "include_prompt": True},
                "config_sentence_transformers.json": {"prompts": {"query": "Find: "}},
            },
            "cls",
            ("Find: ", ""),
        ),
    ],
)
def test_an_onnx_model_is_pooled_and_prefixed_as_it_says(
    tmp_path, needs, name, files, pooling, prefixes
):
    """MiniLM's weights stand in for each, and the same weights on torch give the answer."""
    needs(find_spec("sentence_transformers"), "the `models` extra: make .venv/models")
    from sentence_transformers import SentenceTransformer

    folder = onnx_folder(tmp_path / name, files)
    onnx = load(Spec(kind="onnx", model=str(folder)), LocalOptions(threads=1, api_key=None))
    torch = SentenceTransformer(DEFAULT_MODELS["sentence-transformers"])
    for purpose, prefix in zip(("query", "passage"), prefixes, strict=True):
        states = torch.encode(prefix + TRIP[0], output_value="token_embeddings")
        pooled = states[0] if pooling == "cls" else states.mean(0)
        cosine = onnx.embed([TRIP[0]], purpose)[0] @ (pooled / pooled.norm()).numpy()
        assert cosine == pytest.approx(1, abs=1e-4)


def test_a_pooling_that_onnx_lacks_is_named(tmp_path):
    files = {"1_Pooling/config.json": {"pooling_mode_lasttoken": True}}
    model = f"--embedding-model={onnx_folder(tmp_path / 'odd', files)}"
    with LocalHub(tmp_path / "data", model) as hub:
        (problem,) = hub.client.agent("a").ingest("s", [user("Hello")], wait=True).degraded
    assert "lasttoken" in problem and "sentence-transformers" in problem


def onnx_folder(folder, files):
    (folder / "1_Pooling").mkdir(parents=True)
    stand_in = OnnxModel.named("Xenova/all-MiniLM-L6-v2")
    (folder / "tokenizer.json").symlink_to(stand_in.tokenizer)
    (folder / "model.onnx").symlink_to(stand_in.weights)
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    return folder


def test_a_served_model_gets_its_familys_prefixes_in_small_batches(tmp_path):
    with Provider() as provider, remote(tmp_path, provider, model="nomic-embed-text:v1.5") as hub:
        agent = hub.client.agent("scout")
        agent.ingest("s", [user("Otters hold hands")], wait=True)
        agent.search("otters")
        sent = str(provider.batches)
        assert "search_document: Otters" in sent and "search_query: otters" in sent
        assert max(len(texts) for _, texts in provider.batches) <= 32


def test_two_hubs_that_start_at_once_convert_the_model_once(tmp_path, full_hub):
    environment = {"HF_ASSETS_CACHE": str(assets := tmp_path / "assets")}

    def best_hit(name):
        with LocalHub(tmp_path / name, environment=environment) as hub:
            agent = hub.client.agent("a")
            agent.ingest("s", [user("Mi gato está enfermo."), user("Rent is due.")], wait=True)
            return agent.search("sick pet", mode="vector").hits[0].text

    with ThreadPoolExecutor() as threads:
        assert set(threads.map(best_hit, "ab")) == {"Mi gato está enfermo."}
    assert len([path for path in assets.rglob("*") if "onnx" in path.name]) == 1
