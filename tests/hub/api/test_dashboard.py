import os
import shutil
import signal
import subprocess
import sys

import pytest
from chat import assistant, chores, log, play, read, tool_use, user
from playwright.sync_api import expect, sync_playwright

HTML = '<img src=x onerror="document.title=1"><script>document.title=1</script><b>bold</b>'

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser(needs):
    needs(path := shutil.which("chromium") or shutil.which("google-chrome"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """Fails for a script error, a breach of the content policy, or a request to anywhere else."""
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        yield page
    assert faults == []


@pytest.fixture
def visit(page, hub):
    def visit(path, on=hub):
        if not page.url.startswith(on.url):
            page.goto(on.client.login_link())
            expect(page.get_by_role("heading", name="Team")).to_be_visible()
        page.goto(f"{on.url}/#/{path}")
        return page.locator("main")

    return visit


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
    expect(main).to_contain_text("The user has given no rule")


def test_editing_and_deleting_a_crystal(visit, page, agent):
    agent.write("Deploys go out at noon")
    main = visit(f"agents/{agent.name}/crystals/crys-001")
    page.get_by_label("Text").fill("Deploys go out at dawn")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("region", name="Versions").get_by_role("row")).to_have_count(3)
    assert agent.read("crys-001").summary == "Deploys go out at dawn"
    agent.edit("crys-001", "The agent was quicker")
    page.get_by_label("Text").fill("Stale")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toast")).to_contain_text("version 3 by now")
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete it").click()
    expect(main).to_contain_text("No crystals yet")


def test_an_edit_of_the_scratchpad_never_overwrites_a_newer_write(visit, page, agent):
    agent.write_scratchpad("First")
    main, editor = visit(f"agents/{agent.name}/scratchpad"), page.get_by_role("textbox")
    expect(editor).to_have_value("First")
    editor.fill("Mine")
    agent.write_scratchpad("The agent's")
    page.get_by_role("button", name="Save").click()
    expect(main).to_contain_text("It now says:The agent's")
    assert (agent.scratchpad().text, editor.input_value()) == ("The agent's", "Mine")
    page.get_by_role("button", name="I have merged it").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toast")).to_have_text("Saved.")
    assert agent.scratchpad().text == "Mine"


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
    for expected in (hit.text, " → ".join(hit.path), f"+{hit.explanation['meaning']:.2f} meaning"):
        expect(first).to_contain_text(expected)
    page.get_by_role("region", name="Branches").get_by_role("link").first.click()
    expect(main.get_by_role("region", name="Topics")).to_contain_text("The visa for Japan")


def test_stored_html_is_text_on_every_page(visit, page, agent):
    agent.write(HTML, keywords=[HTML], topic=HTML)
    agent.write_scratchpad(HTML)
    agent.write_scratchpad("")
    session = agent.session(HTML)
    session.window([user(HTML, context_id="c")])
    session.delegate(HTML)
    for path in ("crystals", "crystals/crys-001", "search?q=bold", "audit", "sessions", None):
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
    agent.write("Logs rotate at dawn", keywords=["log 3"])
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
