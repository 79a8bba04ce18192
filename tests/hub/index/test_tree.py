"""The topic tree and the beam, through a hub with the real embedder."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from chat import assistant, read, tool_use, user
from subjects import GARDEN, REVIEW, TRIP, parcels, tell

from agent_sdk import NotFound


def leaves(topic):
    return [leaf for child in topic.children for leaf in leaves(child)] or [topic]


@pytest.fixture(scope="module")
def told(full_hub):
    agent = full_hub.client.agent("three-subjects")
    tell(agent)
    return agent


@pytest.fixture(scope="module")
def large(full_hub):
    """More passages than a beam compares, with the three subjects among them."""
    agent = full_hub.client.agent("large")
    agent.ingest("depot", parcels(1500))
    tell(agent)
    return agent


def test_each_hit_has_a_path_in_its_subjects_words(told):
    for note, word in ((TRIP[0], "japan"), (REVIEW[0], "review"), (GARDEN[0], "tomato")):
        hit = told.search(note).hits[0]
        assert hit.text == note and word in " ".join(hit.path).lower()
    assert told.tree().root.passages == 16


@pytest.mark.parametrize(
    "prompt",
    [
        "What documents do I need for the Japan visa, and did the reviewer find any bugs?",
        "Plan my trip to Japan. Also remind me what the code review said.",
        "Japanese embassy visa photos retry loop",
    ],
)
def test_a_prompt_on_two_threads_brings_back_both(large, prompt):
    told = (
        large.session(f"s{len(prompt)}", budget=16_000)
        .window([user(prompt)])
        .messages[-1]["content"]
        .partition(" recall>")[2]
    )
    texts = {text for text in TRIP + REVIEW if text in told}
    assert texts & set(TRIP) and texts & set(REVIEW)


def test_recall_brings_back_both_threads(told):
    history = [
        user("Hello."),
        assistant("Hi."),
        user("When is the visa appointment? And what did the code review find?"),
    ]
    recalled = read(told.session("both").window(history).messages[-1])
    assert TRIP[1] in recalled and any(note in recalled for note in REVIEW)
    assert not any(note in recalled for note in GARDEN)


def test_the_beam_compares_a_part_and_finds_what_an_exact_search_does(large):
    for query in ("insects on vegetables", "where are we sleeping in Kyoto"):
        exact = large.search(query, limit=3, mode="vector", since=datetime(2000, 1, 1, tzinfo=UTC))
        beam = large.search(query, limit=3, mode="beam")
        assert [hit.id for hit in beam] == [hit.id for hit in exact]
        assert 0 < beam.compared < 1000


def test_a_filter_applies_before_branches_are_pruned(large):
    large.ingest(
        "odd", [user("The parcel of seeds has not come", metadata={"odd": True})], wait=True
    )
    for filters in ({"session": "odd"}, {"metadata": {"odd": True}}):
        (hit,) = large.search("Parcel 12 left depot 5", mode="beam", **filters)
        assert hit.session == "odd"
    assert {
        hit.session for hit in large.search("Parcel left depot", mode="beam", session="trip")
    } == {"trip"}


def test_the_tree_is_balanced_and_can_be_walked(large):
    root = large.tree(depth=16).root
    assert sum(leaf.passages for leaf in leaves(root)) == root.passages >= 1516
    assert max(leaf.passages for leaf in leaves(root)) <= 32
    assert not any(leaf.branches for leaf in leaves(large.tree(depth=4).root))
    branch = root.children[0]
    assert large.tree(node=branch.node, depth=16).root == branch
    with pytest.raises(NotFound, match="no node"):
        large.tree(node=10**6)


def test_a_new_subject_is_inserted_at_once_and_growth_brings_a_rebuild(full_agent):
    tell(full_agent)
    built = full_agent.tree().version
    full_agent.ingest("music", [user("The violin needs new violin strings")], wait=True)
    tree, hit = full_agent.tree(), full_agent.search("a musical instrument", mode="beam").hits[0]
    assert (tree.version, tree.inserted) == (built, 1)
    assert hit.session == "music" and "violin" in hit.path[0]
    full_agent.ingest("depot", parcels(20), wait=True)
    assert full_agent.tree().version != built and full_agent.tree().root.passages == 37


def test_an_episode_stays_in_one_leaf(full_agent):
    turn = [
        user("Is the oven hot?"),
        *tool_use("oven", "Probe 2 reads 180"),
        assistant("Bake now."),
    ]
    full_agent.ingest("kitchen", turn)
    tell(full_agent)
    assert (
        len({tuple(hit.path) for hit in full_agent.search("oven probe bake", session="kitchen")})
        == 1
    )


def test_searches_go_on_while_trees_are_swapped(full_agent):
    tell(full_agent)
    versions = set()
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(
            lambda: [full_agent.ingest("depot", parcels(25, n * 25), wait=True) for n in range(8)]
        )
        while not writing.done():
            found = full_agent.search(GARDEN[1], mode="beam")
            assert not found.degraded and found.hits[0].text == GARDEN[1]
            assert found.hits[0].path != ["unsorted"]
            versions.add(full_agent.tree().version)
    assert len(writing.result()) == 8 and len(versions) > 2
    assert full_agent.tree().root.passages == 216


def test_thousands_of_identical_messages_make_a_shallow_tree(full_agent):
    assert not full_agent.ingest("s", [user("Status is green")] * 3000, wait=True).degraded
    root = full_agent.tree(depth=5).root
    assert root.passages == 3000 and not any(leaf.branches for leaf in leaves(root))
