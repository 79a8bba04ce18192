"""The dashboard through restarts, and on workers, Chroma and PostgreSQL."""

import shutil
from types import SimpleNamespace

import pytest
from chat import assistant, user
from deployment import Deployment
from playwright.sync_api import expect
from ports import free_port
from processes import LocalHub
from waiting import eventually

SUBJECTS = """renew my passport before the trip to Japan; fix the leaking kitchen tap; train for a
marathon in spring; bake sourdough bread with rye flour; file the quarterly tax return; teach the
puppy to sit and stay; rebase a git branch with conflicts; prune the apple trees in winter; learn
the chords of a jazz standard; plan a wedding for ninety guests; replace the chain on my bicycle;
write a cover letter for a nursing job; tune the slow database queries; choose a mortgage with a
fixed rate; knit a wool scarf for grandma; set up a saltwater aquarium; study Italian irregular
verbs; paint the bedroom walls green; photograph the northern lights; brew a batch of pale ale; open
with the Sicilian in chess; soothe a teething baby at night; install solar panels on the roof;
translate an old Latin poem; sell my used car online; keep bees on a city balcony"""


def test_a_page_outlasts_a_restart_and_says_why_it_was_signed_out(visit, page, tmp_path):
    with LocalHub(tmp_path, "--embedder=none", address := f"--port={free_port()}") as hub:
        hub.client.agent("a").import_crystals([{"text": f"Fact {n}"} for n in range(25)])
        page.set_viewport_size({"width": 900, "height": 400})
        expect(main := visit("agents/a/crystals", hub)).to_contain_text("Fact 0")
        page.evaluate("scrollTo(0, 900)")
        hub.stop()
        hub.start()
        hub.client.agent("a").write("After the restart")
        expect(main).to_contain_text("After the restart")
    with LocalHub(tmp_path, "--embedder=none", address):  # It has another admin token.
        expect(page.get_by_text("no longer knows this browser")).to_be_in_viewport()


def test_the_topics_lead_to_each_of_a_users_conversations(visit, page, full_hub, full_agent):
    subjects = [" ".join(one.split()) for one in SUBJECTS.split(";")]
    ann, bob = full_agent.within(user="ann"), full_agent.within(user="bob")
    bob.ingest("his", [user("How do I descale the espresso machine?")])
    for n, subject in enumerate(subjects):
        said = [user(f"I want to {subject}."), assistant(f"Here is how to {subject}, in steps.")]
        ann.ingest(f"s{n}", said)
    full_agent.reindex()
    full_agent.ingest("none", [], wait=True)
    main = visit(f"agents/{full_agent.name}/topics?user=ann", full_hub)
    for subject in subjects:
        expect(main).to_contain_text(subject)
    expect(main).not_to_contain_text("espresso")
    visit(f"agents/{full_agent.name}/topics", full_hub)
    page.get_by_role("link", name="descale the espresso machine?").click()
    expect(main).to_contain_text("The memory of the user bob")


@pytest.fixture(params=["workers", "postgresql"])
def deployed(request, tmp_path, needs, full_hub):
    if request.param == "postgresql":
        with LocalHub(tmp_path, f"--database={request.getfixturevalue('database')}") as hub:
            yield hub
        return
    needs(shutil.which("redis-server"), "Redis")
    with Deployment(tmp_path) as deployment:
        yield SimpleNamespace(client=deployment.client, url=deployment.client.url, is_on_redis=True)


def test_a_user_is_found_by_meaning_and_erased(visit, page, deployed):
    agent = deployed.client.agent("a")
    for name, said in {"ann": "My cat is ill again.", "bob": "My dog is limping."}.items():
        agent.within(user=name).ingest(name, [user(said)], wait=True)
    runner = "on Redis" if hasattr(deployed, "is_on_redis") else "no Redis"
    expect(visit("", deployed)).to_contain_text(runner)
    search = "agents/a/search?q=sick+pet&mode=vector"
    expect(main := visit(search, deployed)).to_contain_text("My cat is ill")
    visit("agents/a/profile?user=ann", deployed)
    page.get_by_role("button", name="Erase from this agent only").click()
    page.get_by_label("Type their name").fill("ann")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Erased ann")
    eventually(lambda: agent.within(user="bob").search("sick pet", mode="vector").hits)
    expect(visit(search, deployed)).to_contain_text("My dog is limping")
    expect(main).not_to_contain_text("My cat is ill")
