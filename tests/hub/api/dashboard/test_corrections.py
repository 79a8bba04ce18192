"""Each action does what was meant, and each page says what is so."""

import pytest
from chat import assistant, chores, log, play, read, tool_use, user
from playwright.sync_api import expect
from team import Talk

RULE = "Never book me a night flight."
ALLERGY = "My son is allergic to cashews."


def button(page, name):
    return page.get_by_role("button", name=name)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def test_the_agent_reads_an_edited_crystal_and_not_its_old_summary(visit, page, undo, agent):
    agent.write("Deploys go out at noon, from the main branch", summary="Deploys at noon")
    visit(f"agents/{agent.name}/crystals/crys-001")
    expect(page.get_by_label("Summary")).to_have_value("Deploys at noon")
    page.get_by_label("Text").fill("Deploys go out at dawn")
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    button(page, "Save").click()
    expect(page.get_by_text("Not saved yet")).to_be_hidden()
    assert "noon" not in read(agent.session("new").window([user("Hello")]))
    undo()
    assert agent.read("crys-001").summary == "Deploys at noon"


def test_taking_back_a_crystal_leaves_the_rule_that_says_the_same(visit, page, undo, agent):
    Talk(agent).say(RULE)
    visit(f"agents/{agent.name}/crystals")
    page.get_by_label("A lasting fact").fill(RULE)
    button(page, "Add for every user").click()
    undo()
    assert not agent.crystals() and [rule.text for rule in agent.rules()] == [RULE]


def test_a_name_that_was_typed_counts_without_being_submitted(visit, page, agent):
    agent.crystals()
    visit(f"agents/{agent.name}/beliefs")
    page.get_by_label("User", exact=True).fill("ann")
    page.get_by_label("A rule to pin").click()
    expect(button(page, "Pin for ann")).to_be_visible()
    page.get_by_label("A rule to pin").fill(RULE)
    page.keyboard.press("Enter")
    expect(region(page, "Lasting rules")).to_contain_text(RULE)
    assert agent.within(user="ann").rules() and not agent.within(user="bob").rules()


def test_a_rule_is_retired_only_in_the_project_in_view(visit, page, undo, agent):
    def holding():
        return [name for name in ("alpha", "beta") if agent.within(project=name).rules()]

    for project in ("alpha", "beta"):
        Talk(agent, project=project).say("Never push to main.")
    visit(f"agents/{agent.name}/beliefs?project=alpha")
    button(page, "Retire").click()
    expect(page.locator("#toast")).to_contain_text("has ended")
    assert holding() == ["beta"]
    undo()
    assert holding() == ["alpha", "beta"]


def test_no_row_moves_under_the_pointer(visit, page, session, agent):
    history = [user("Hello"), *tool_use("a", log("first"))]
    session.window(history)
    visit(f"agents/{agent.name}/sessions/main")
    expect(region(page, "Turn 1")).to_be_visible()
    (evict := button(page, "Evict ctx-1")).hover()
    place = evict.bounding_box()
    session.window([*history, *tool_use("b", log("second"))])
    expect(region(page, "Ledger").get_by_role("button", name="Show what is new")).to_be_visible()
    assert evict.bounding_box() == place
    page.mouse.move(0, 0)
    expect(button(page, "Evict ctx-2")).to_be_visible()


def test_a_stub_is_a_stub_again_after_an_undo(visit, page, undo, agent):
    session, history = agent.session("s", budget=9000), [user("Hello."), assistant("Hi.")]
    while not (history[2:] and any(item.shown == "stub" for item in session.ledger())):
        session.window(history := [*history, *tool_use(f"c{len(history)}", log(len(history)))])
    stub = next(item.id for item in session.ledger() if item.shown == "stub")
    visit(f"agents/{agent.name}/sessions/s")
    for action in ("Evict", "Keep"):
        page.get_by_role("button", name=f"{action} {stub}", exact=True).click()
        expect(page.locator("#toast")).to_contain_text(stub)
        undo()
        session.window(history)
        assert {item.id: item.shown for item in session.ledger()}[stub] == "stub"


def test_a_user_is_erased_from_every_agent(visit, page, hub, agent):
    other, name = hub.client.agent(f"{agent.name}-2"), f"ann-{agent.name}"
    for one in (agent, other):
        Talk(one, user=name).say(RULE)
    visit(f"agents/{agent.name}/profile?user={name}")
    button(page, "Erase from every agent").click()
    page.get_by_label("Type their name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("from every agent", timeout=120_000)
    assert not agent.sessions() and not other.sessions()


def test_a_scratchpad_that_is_not_saved_says_so_also_after_a_reload(visit, page, agent):
    agent.write_scratchpad("First")
    visit(f"agents/{agent.name}/scratchpad")
    expect(editor := page.get_by_role("textbox", name="Scratchpad")).to_have_value("First")
    expect(sign := page.get_by_text("Not saved yet")).to_be_hidden()
    editor.fill("Second")
    page.reload()
    expect(sign).to_be_visible()
    button(page, "Save").click()
    expect(sign).to_be_hidden()


def test_a_deleted_crystal_is_restored_from_its_own_page(visit, page, agent):
    agent.delete(agent.write("Otters hold hands").crystal.id)
    visit(f"agents/{agent.name}/crystals/crys-001")
    button(page, "Restore").click()
    expect(page.get_by_label("Text")).to_have_value("Otters hold hands")


def test_a_line_of_the_profile_opens_and_is_withheld_restored_and_erased(visit, page, agent):
    ann = agent.within(user="ann")
    Talk(agent, user="ann").say(f"{ALLERGY} I live in Porto.")
    main = visit(f"agents/{agent.name}/profile?user=ann")
    region(page, "Profile").get_by_role("link").first.click()
    expect(main.locator("[aria-current]")).to_contain_text(ALLERGY)
    page.go_back()
    button(page, f"Withhold “{ALLERGY}”").click()
    expect(page.get_by_role("dialog")).to_contain_text(ALLERGY)
    assert ALLERGY in ann.profile().text
    button(page, "Withhold it").click()
    expect(region(page, "Withheld")).to_contain_text(ALLERGY)
    assert ALLERGY not in ann.profile().text and "Porto" in ann.profile().text
    button(page, "Restore withheld").click()
    expect(region(page, "Profile")).to_contain_text(ALLERGY)

    page.get_by_role("textbox", name="A subject").fill("cashews")
    button(page, "Preview").click()
    button(page, "Withhold it").click()
    button(page, "Erase withheld").click()
    button(page, "Erase for good").click()
    expect(page.locator("#toast")).to_contain_text("Erased withheld")
    expect(main).not_to_contain_text("cashews")
    assert "cashews" not in read(ann.session(ann.sessions()[0].name).history())


def test_an_agent_is_made_personal(visit, page, undo, hub, agent):
    def is_personal():
        return next(one.personal for one in hub.client.agents() if one.name == agent.name)

    agent.crystals()
    main = visit(f"agents/{agent.name}?user=ann")
    button(page, "Make it personal").click()
    expect(main).to_contain_text("This agent is personal")
    assert is_personal()
    undo()
    assert not is_personal()


def test_a_session_lists_the_rules_that_it_carries(visit, page, agent):
    Talk(agent).say(RULE)
    Talk(agent, "later").say("Hello")
    visit(f"agents/{agent.name}/sessions/later")
    expect(region(page, "Rules")).to_contain_text(RULE)
    expect(region(page, "Rules")).to_contain_text("in the window")
    assert agent.session("later").stats().rules_in_window == 1


def test_an_output_that_only_loses_its_note_is_not_called_shortened(agent):
    session = agent.session("s", budget=6000)
    play(session, [user("Hello."), assistant("Hi."), *chores(0, 12), user("Next.")])
    turns = [session.turn(n) for n in range(1, 26)]
    shortened = [(turn, one) for turn in turns for one in turn.left if one.shortened and one.id]
    assert shortened and all(one.tokens > 300 for _, one in shortened)


def test_the_preview_follows_a_change(visit, page, agent):
    agent.crystals()
    visit(f"agents/{agent.name}/beliefs?q=Hello")
    expect(told := region(page, "What would a new session see?")).to_contain_text("Hello")
    agent.add_rule(RULE)
    expect(told).to_contain_text(RULE)


def test_search_and_who_knows_cover_all_users_or_one(visit, page, agent):
    word = f"otter{agent.name}"
    for name in ("ann", "bob"):
        agent.within(user=name).write(f"The {word} of {name} sleeps all day")
        Talk(agent, user=name).say(f"I, {name}, feed the {word} at noon.")
    main = visit(f"agents/{agent.name}/search?q={word}&kind=event")
    expect(hits := page.get_by_role("article").filter(has_text=word)).to_have_count(2)
    hits.filter(has_text="bob").get_by_role("link", name="in its conversation").click()
    expect(main.locator("[aria-current]")).to_contain_text("I, bob")
    page.go_back()
    page.get_by_label("User", exact=True).fill("ann")
    page.keyboard.press("Enter")
    expect(hits.filter(has_text="bob")).to_have_count(0)
    expect(hits.filter(has_text="ann").first).to_be_visible()
    visit(f"?q={word}")
    region(page, "Who knows about…").get_by_role("link", name="of bob").click()
    expect(page.get_by_label("Text")).to_have_value(f"The {word} of bob sleeps all day")


def test_a_dated_link_finds_the_same_in_every_time_zone(browser, hub, agent):
    agent.ingest("s", [user(f"Otters at {h}", time=f"2024-05-10T{h}:00:00Z") for h in ("02", "20")])
    address = f"{hub.url}/#/agents/{agent.name}/search?q=otters"
    for zone in ("Asia/Tokyo", "America/Los_Angeles"):
        with browser.new_context(timezone_id=zone) as context:
            (page := context.new_page()).goto(hub.client.login_link())
            expect(page.get_by_role("heading", name="Team")).to_be_visible()
            page.goto(address)
            if zone == "Asia/Tokyo":
                page.get_by_label("From").fill("2024-05-10")
                page.get_by_label("Through").fill("2024-05-10")
                page.get_by_role("searchbox").press("Enter")
            expect(page.get_by_role("article")).to_have_count(1)
            expect(page.get_by_role("article")).to_contain_text("Otters at 02")
            address = page.url


def test_a_search_goes_on_past_its_first_page(visit, page, agent):
    agent.import_crystals([{"text": f"Otter {n} floats"} for n in range(40)])
    main = visit(f"agents/{agent.name}/search?q=otter")
    page.get_by_role("link", name="Next").click()
    expect(main).to_contain_text("26–40")


def test_a_large_original_opens_whole(visit, page, agent, session):
    session.window([user("Hello"), *tool_use("big", log("big", 20_000))])
    visit(f"agents/{agent.name}/sessions/main")
    button(page, "Expand ctx-1").click()
    expect(page.get_by_role("dialog")).to_contain_text("big line 19999")


def test_the_focus_stays_in_place_through_actions_and_their_undoing(visit, page, agent):
    agent.import_crystals([{"text": f"Fact {n}"} for n in range(3)])
    visit(f"agents/{agent.name}/crystals")
    button(page, "Pin crys-003").press("Enter")
    expect(button(page, "Unpin crys-003")).to_be_focused()
    button(page, "Undo").press("Enter")
    expect(page.get_by_role("button", name="Pin crys-003", exact=True)).to_be_focused()


@pytest.mark.parametrize(
    ("text", "said"),
    [(" ", "The text is blank."), ("x" * 2001, "The text must have at most 2000 characters.")],
    ids=["blank", "long"],
)
def test_a_refusal_is_a_plain_sentence(visit, page, agent, text, said):
    agent.crystals()
    visit(f"agents/{agent.name}/beliefs")
    page.get_by_label("A rule to pin").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text(said)


def test_no_label_runs_into_its_value_on_a_phone(visit, page, hub, agent):
    (workspace := hub.client.workspace(f"a-very-long-name-{agent.name}")).configure()
    workspace.add_standing_rule("Nobody deploys on Fridays.")
    page.set_viewport_size({"width": 360, "height": 700})
    expect(visit("")).to_contain_text("Nobody deploys")
    overlaps = """(cells) => cells.filter((cell) =>
        parseFloat(getComputedStyle(cell, "::before").width) >
        parseFloat(getComputedStyle(cell).paddingLeft)).length"""
    assert page.locator("td").evaluate_all(overlaps) == 0
