import os
import signal
import subprocess
import sys
from itertools import pairwise
from urllib.parse import quote

import pytest
from chat import assistant, chores, log, play, read, tool_use, user
from playwright.sync_api import expect
from processes import LocalHub
from subjects import parcels
from team import Talk, team_on

HTML = '<img src=x onerror="document.title=1"><script>document.title=1</script><b>bold</b>'


def test_a_link_signs_in_once_and_leads_to_the_page_that_was_wanted(
    page, hub, agent, cli, monkeypatch
):
    monkeypatch.setenv("BROWSER", "true")
    agent.write("Otters hold hands")
    page.goto(f"{hub.url}/#/agents/{agent.name}/crystals")
    expect(page.locator("main")).to_contain_text("crystal-hub open")
    page.goto(link := cli("open").split()[-1])
    expect(page.locator("main")).to_contain_text("Otters hold hands")
    assert "login" not in page.url
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("main")).to_contain_text("crystal-hub open")
    page.goto(link)
    expect(page.locator("#toast")).to_contain_text("used already")


def test_evicting_an_item_changes_the_next_window(visit, page, agent, session):
    history = [user("Never use sudo."), *tool_use("big", log("big"))]
    session.window(history)
    main = visit(f"agents/{agent.name}/sessions/main")
    page.get_by_role("button", name="Evict ctx-1").press("Enter")
    expect(page.get_by_role("region", name="Ledger")).to_contain_text("evicted")
    assert "big line 59" not in read(session.window([*history, assistant("Seen."), user("Next.")]))
    turn = page.get_by_role("region", name="Turn 2")
    turn.get_by_text("Sent to the model").click()
    expect(turn).to_contain_text("The item was evicted.")
    expect(turn).not_to_contain_text("big line 59")
    page.get_by_role("link", name="Earlier").click()
    expect(page.get_by_role("region", name="Turn 1")).to_contain_text("big line 59")
    page.get_by_role("button", name="Expand ctx-1").click()
    expect(page.get_by_role("dialog")).to_contain_text("big line 59")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Unpin rule-1").click()
    expect(main.get_by_role("region", name="Rules")).to_contain_text("endedstill being sent")


def test_editing_and_deleting_a_crystal(visit, page, agent):
    agent.write("Deploys go out at noon")
    main = visit(f"agents/{agent.name}/crystals/crys-001")
    page.get_by_label("Text").fill("Deploys go out at dawn")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("region", name="Versions").get_by_role("row")).to_have_count(3)
    assert agent.read("crys-001").summary == "Deploys go out at dawn"
    page.get_by_label("Text").fill("Stale")
    agent.edit("crys-001", "The agent was quicker")
    page.get_by_role("button", name="Save").click()
    expect(main).to_contain_text("It now says:The agent was quicker")
    page.get_by_role("button", name="Keep both").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toast")).to_contain_text("version 4")
    assert agent.read("crys-001").text == "Stale\nThe agent was quicker"
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete it").click()
    expect(main).to_contain_text("No crystals yet")
    page.get_by_role("button", name="Restore crys-001").click()
    expect(page.get_by_role("region", name="Crystals")).to_contain_text("Stale")


def test_an_edit_of_the_scratchpad_never_overwrites_a_newer_write(visit, page, undo, agent):
    agent.write_scratchpad("First")
    main, editor = (
        visit(f"agents/{agent.name}/scratchpad"),
        page.get_by_role("textbox", name="Scratchpad"),
    )
    expect(editor).to_have_value("First")
    editor.fill("Mine")
    agent.write_scratchpad("The agent's", append=True)
    page.get_by_role("button", name="Save").click()
    expect(main).to_contain_text("It now says:First The agent's")
    assert (agent.scratchpad().text, editor.input_value()) == ("First\nThe agent's", "Mine")
    page.get_by_role("button", name="Keep both").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toast")).to_contain_text("Saved.")
    assert agent.scratchpad().text == "Mine\nThe agent's"
    page.get_by_role("link", name="Audit").click()
    main.get_by_text("First…").click()
    expect(main.locator("details[open] pre")).to_have_text("First The agent's")
    undo()
    assert agent.scratchpad().text == "First\nThe agent's"


def test_a_search_shows_its_path_its_score_and_its_beam(visit, page, full_hub, full_agent):
    said = ["The visa for Japan needs a photo", "Rebase the branch before the review"]
    full_agent.ingest(
        "s", [user(f"{text}, day {n}") for n in range(20) for text in said], wait=True
    )
    (hit,) = full_agent.search("travel documents for Tokyo", limit=1)
    main = visit(f"agents/{full_agent.name}/search", full_hub)
    page.get_by_role("searchbox").fill("travel documents for Tokyo")
    page.keyboard.press("Enter")
    first = page.get_by_role("article").first
    for expected in (hit.text, " → ".join(hit.path), f"{max(hit.explanation.values()):.2f}"):
        expect(first).to_contain_text(expected)
    page.get_by_role("region", name="Closest topics").get_by_role("link").first.click()
    expect(main.get_by_role("region", name="Topics")).to_contain_text("The visa for Japan")
    built = full_agent.tree().version
    full_agent.ingest("more", parcels(40))
    full_agent.reindex()
    full_agent.ingest("none", [], wait=True)
    page.reload()
    expect(main.get_by_role("region", name="Topics")).to_contain_text("The visa for Japan")
    assert full_agent.tree().version != built
    assert any(topic.label.startswith(said[0]) for topic in full_agent.tree().root.children)


def test_stored_html_is_text_on_every_page(visit, page, agent):
    agent.write(HTML, keywords=[HTML], topic=HTML)
    agent.write_scratchpad(HTML)
    agent.write_scratchpad("")
    session = agent.session(HTML)
    session.window([user(HTML, context_id="c")])
    session.delegate(HTML)
    for path in (
        "crystals",
        "crystals/crys-001",
        "search?q=bold",
        "audit",
        "events/evt-1",
        f"beliefs?q={quote(HTML)}",
        "sessions",
        None,
    ):
        if path:
            main = visit(f"agents/{agent.name}/{path}")
        else:
            page.get_by_role("link", name="bold").click()
            expect(page.get_by_role("region", name="Turn 1")).to_contain_text(HTML)
        expect(main).to_contain_text(HTML)
        assert main.locator("img, script, b").count() == 0
    expect(visit("")).to_contain_text(HTML)


def test_a_large_vault_is_paged_and_fits_a_narrow_screen(visit, page, agent):
    agent.import_crystals([{"text": f"Fact {n} {'x' * 100}"} for n in range(30)])
    page.set_viewport_size({"width": 360, "height": 700})
    main = visit(f"agents/{agent.name}/crystals")
    page.get_by_role("link", name="Next").click()
    expect(main).to_contain_text("26–30 of 30")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_other_origins_and_hosts_are_refused(http, hub):
    assert "default-src 'none'" in http.get("/").headers["Content-Security-Policy"]
    assert http.get("/v1/agents", headers={"Origin": hub.url}).status_code == 200
    for origin in ("http://other.test", "http://127.0.0.1:1", "http://localhost:1", "null"):
        assert http.get("/v1/agents", headers={"Origin": origin}).status_code == 403
    rebound = {"Host": "other.test", "User-Agent": "Mozilla/5.0"}
    assert [http.get(path, headers=rebound).status_code for path in ("/", "/v1/agents")] == [
        403
    ] * 2


def test_every_turn_reads_back_as_it_was_sent(agent):
    agent.write("Fire drills are at dawn", keywords=["log 0"])
    agent.import_crystals([{"text": f"Filler {n}"} for n in range(16)])
    session, history = (
        agent.session("s", budget=3000),
        [user("Hello."), assistant("Hi."), *chores(0, 9)],
    )
    sent = [session.window(history[:n]) for n, m in enumerate(history) if m["role"] == "assistant"]
    sent.append(play(session, [history[0], assistant("Another branch."), user("Go.")], start=3))
    turns = [session.turn(n + 1) for n in range(len(sent))]
    assert [(t.messages, t.tokens, t.rewritten) for t in turns] == [
        (w.messages, w.tokens, w.rewritten) for w in sent
    ]
    assert "crys-001: the request has one of its keywords." in str([turn.added for turn in turns])
    rewrite = next(turn for turn in turns if turn.rewritten)
    for last, turn in pairwise(turns):
        assert turn.stayed + sum(one.tokens for one in turn.left) == last.tokens
        assert (turn.stayed + turn.came, turn.recounted) == (turn.tokens, 0) and turn.came >= 0
    assert any(one.shortened for turn in turns for one in turn.left)
    assert (
        "over its budget" in rewrite.cause and rewrite.left and rewrite.full_tokens > rewrite.tokens
    )


def test_the_demo_can_stay_open(page, full_hub):
    command, environment = (
        [sys.executable, "-m", "hub", "demo", "--open"],
        {**os.environ, "BROWSER": "true"},
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as demo:
        try:
            page.goto(next(line for line in demo.stdout if "/#/login/" in line))
            expect(page.get_by_role("region", name="Delegations")).to_contain_text("written twice")
        finally:
            demo.send_signal(signal.SIGTERM)
    assert demo.returncode == 0


def test_a_crystal_is_added_pinned_and_taken_back_to_a_version(visit, page, agent):
    # The table of versions lags, as on a slow line. Its old buttons would name an old version.
    page.add_init_script("""{
      const send = fetch, pause = () => new Promise((wake) => setTimeout(wake, 500));
      fetch = (url, request) =>
        send(url, request).finally(() => url.endsWith("/versions") && pause());
    }""")
    agent.crystals()
    main = visit(f"agents/{agent.name}/crystals")
    page.get_by_label("A lasting fact").fill("Deploys go out at noon")
    page.get_by_role("button", name="Add").dblclick()
    page.get_by_role("button", name="Pin crys-001").dblclick()
    expect(page.get_by_role("button", name="Unpin crys-001")).to_be_visible()
    assert agent.read("crys-001").pinned and agent.read("crys-001").version == 2
    agent.edit("crys-001", summary="When we ship")
    main.get_by_role("link", name="crys-001").click()
    expect(page.get_by_label("Summary")).to_have_value("When we ship")
    expect(page.get_by_role("button", name="Go back to version 1")).to_be_visible()
    page.get_by_label("Text").fill("Deploys go out at dawn")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toast")).to_contain_text("version 4")
    assert agent.read("crys-001").summary == "Deploys go out at dawn"
    page.get_by_role("button", name="Go back to version 1").click()
    expect(page.locator("#toast")).to_contain_text("version 5")
    expect(page.get_by_label("Text")).to_have_value("Deploys go out at noon")
    page.keyboard.press("Control+z")
    expect(page.get_by_label("Text")).to_have_value("Deploys go out at dawn")


@pytest.mark.parametrize(
    ("path", "label"),
    [("scratchpad", "Scratchpad"), ("crystals/crys-001", "Text"), ("beliefs", "A rule to pin")],
)
def test_a_draft_outlasts_leaving_the_page(visit, page, agent, path, label):
    agent.write("A fact")
    expect(visit(f"agents/{agent.name}/{path}")).not_to_contain_text("Loading")
    page.get_by_role("textbox", name=label).fill("Half a thought")
    visit("")
    page.reload()
    visit(f"agents/{agent.name}/{path}")
    expect(page.get_by_role("textbox", name=label)).to_have_value("Half a thought")


def test_a_person_corrects_what_an_agent_believes_of_one_user(visit, page, undo, agent):
    ann = agent.within(user="ann")
    Talk(agent, user="ann").say("Never book me a night flight. The budget is 400 euros.")
    Talk(agent, user="ann").say("Actually, change the budget to 900 euros instead.")
    main = visit(f"agents/{agent.name}/beliefs")
    expect(main).to_contain_text("No lasting rules here")
    page.get_by_label("User", exact=True).fill("ann")
    page.keyboard.press("Enter")
    changed = page.get_by_role("region", name="What has changed")
    expect(changed.get_by_role("listitem")).to_contain_text("900 euros")
    changed.get_by_role("button", name="Cut link").click()
    expect(changed).to_contain_text("Nothing yet")
    assert not ann.search("400").hits[0].later
    undo()
    expect(changed).to_contain_text("900 euros")

    page.get_by_role("button", name="Retire rule-1").click()
    expect(page.get_by_role("button", name="Restore rule-1")).to_be_visible()
    assert not ann.rules()
    page.get_by_role("button", name="Restore rule-1").click()
    expect(page.get_by_role("button", name="Retire rule-1")).to_be_visible()

    stored = ann.sessions(), ann.index_status().passages
    page.get_by_role("searchbox").fill("Find a flight")
    page.keyboard.press("Enter")
    told = page.get_by_role("region", name="What would a new session see")
    expect(told).to_contain_text("- Never book me a night flight.")
    assert (ann.sessions(), ann.index_status().passages) == stored

    page.get_by_role("region", name="Lasting rules").get_by_role("link").first.click()
    expect(main.locator("[aria-current]")).to_contain_text("Never book me")
    page.get_by_role("link", name="turn 1").click()
    expect(page.get_by_role("region", name="Turn 1")).to_be_visible()

    visit(f"agents/{agent.name}/profile?user=ann")
    page.get_by_role("button", name="Erase from this agent only").click()
    page.get_by_label("Type their name").fill("ann")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_have_text("Erased ann from this agent only.")
    assert not agent.sessions()


def test_a_search_keeps_its_filters_in_the_address_and_runs_again(visit, page, agent):
    agent.write("Otters are a crystal")
    agent.ingest("may", [user("Otters in May", time="2024-05-10T12:00:00Z"), assistant("Sweet.")])
    agent.ingest("june", [user("Otters in June", time="2024-06-10T12:00:00Z")])
    main = visit(f"agents/{agent.name}/search?q=otters")
    hits = page.get_by_role("article").filter(has_text="Otters")
    expect(hits).to_have_count(3)
    agent.write("Otters again")
    page.get_by_role("searchbox").press("Enter")
    expect(hits).to_have_count(4)
    page.get_by_label("Kind").select_option("event")
    page.get_by_label("Through").fill("2024-05-10")
    page.get_by_role("searchbox").press("Enter")
    page.reload()
    expect(hits).to_have_count(1)
    page.get_by_role("link", name="in its conversation").click()
    expect(main).to_contain_text("Sweet.")


def test_turns_are_chosen_and_read_undisturbed_and_an_eviction_is_undone(
    visit, page, undo, agent, session
):
    history = [user("Hello"), *tool_use("big", log("big"))]
    for _ in range(502):
        session.window(history)
    main = visit(f"agents/{agent.name}/sessions/main")
    expect(main).to_contain_text("in all 502 turns")
    main.get_by_text("Sent to the model").click()
    session.window(history)
    expect(page.get_by_role("button", name="Show what is new")).to_be_visible()
    expect(page.get_by_role("region", name="Turn 502")).to_be_visible()
    page.get_by_label("Go to turn").fill("7")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Turn 7")).to_be_visible()
    (chart := main.locator(".plot")).press("ArrowRight")
    expect(page.get_by_role("region", name="Turn 8")).to_be_visible()
    expect(chart).to_be_focused()
    chart.hover(position={"x": 5, "y": 50})
    expect(main.locator(".values")).to_contain_text("Turn 1: ")
    page.get_by_role("button", name="Evict ctx-1").click()
    expect(page.locator("#toast")).to_contain_text("leaves")
    assert "big line 59" not in read(session.window(history))
    undo()
    assert "big line 59" in read(session.window(history))


def test_a_mistyped_session_offers_nothing_and_a_page_past_the_end_is_the_last(visit, page, agent):
    agent.write("A fact")
    expect(visit(f"agents/{agent.name}/sessions/mian")).to_contain_text("no such session")
    expect(page.get_by_role("button", name="Pin")).to_have_count(0)
    for tab in ("crystals", "audit"):
        expect(visit(f"agents/{agent.name}/{tab}?from=25")).to_contain_text("crys-001")


def test_the_team_has_its_open_tasks_in_full_and_its_standing_rules(visit, page, undo, hub):
    team, task = team_on(hub), f"Find {'the very long ' * 30}ending"
    team.lead.session("s").delegate(task, to=team.expert.name)
    visit("")
    tasks = page.get_by_role("region", name="Open tasks")
    tasks.get_by_text("Find the very").first.click()
    expect(tasks.get_by_text(task)).to_be_visible()
    page.get_by_label(f"members of {team.ops.name}").fill("Nobody deploys on Fridays.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Standing rules")).to_contain_text("Nobody deploys")
    undo()
    assert not team.ops.standing_rules()


def test_no_page_overflows_a_phone(visit, page, agent):
    long = "x" * 100
    agent.write(f"Fact {long}", keywords=[long])
    talk = Talk(agent, long, project=long)
    talk.say(f"Never touch {long}.")
    talk.session.window([*talk.history, user("Go"), *tool_use("big", log(long))])
    page.set_viewport_size({"width": 360, "height": 700})
    pages = ["sessions", "beliefs?q=touch", "crystals", "crystals/crys-001", "scratchpad"]
    pages += ["profile", "topics", "audit", "search?q=touch", "events/evt-1"]
    for path in ("", *(f"agents/{agent.name}/{one}" for one in (*pages, f"sessions/{long}"))):
        expect(visit(path)).not_to_contain_text("Loading")
        page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_a_hub_that_hangs_does_not_look_live(visit, page, tmp_path):
    with LocalHub(tmp_path, "--embedder=none") as hub:
        visit("", hub)
        os.kill(hub.process.pid, signal.SIGSTOP)
        try:
            expect(page.get_by_role("alert")).to_contain_text("does not answer")
        finally:
            os.kill(hub.process.pid, signal.SIGCONT)
        expect(page.locator("#connection")).to_be_empty()


def test_an_undo_goes_to_the_user_whose_memory_was_changed(visit, page, undo, agent):
    agent.within(user="ann").write_scratchpad("Ann is away")
    visit(f"agents/{agent.name}/scratchpad?user=ann")
    expect(editor := page.get_by_role("textbox", name="Scratchpad")).to_have_value("Ann is away")
    editor.fill("")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toast")).to_contain_text("Saved.")
    visit(f"agents/{agent.name}/scratchpad?user=bob")
    undo()
    assert [agent.within(user=u).scratchpad().text for u in ("ann", "bob")] == ["Ann is away", ""]


def test_a_rule_is_restored_in_every_project_in_which_it_was_retired(agent, http):
    for project in ("alpha", "beta"):
        Talk(agent, project=project).say("Never push to main.")
    path = f"/v1/agents/{agent.name}/rules/{agent.rules()[0].id}"
    http.delete(path).raise_for_status()
    assert not agent.within(project="alpha").rules()
    http.post(f"{path}/restore").raise_for_status()
    assert all(agent.within(project=project).rules() for project in ("alpha", "beta"))
