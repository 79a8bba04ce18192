import pytest
from chat import assistant, chores, play, read, tool_use, user

from hub.notes.memos.markdown import memo

SECRET = "tr0ub4" + "dor"


def sections(*messages, **options):
    said = [user(m) if isinstance(m, str) else m for m in messages]
    text = memo(said, "chat", **{"max_items": 15, "strict": False, "since": None} | options)
    parts = (part.split("\n") for part in text.split("\n## ")[1:])
    found = {lines[0]: [line[2:] for line in lines if line.startswith("- ")] for lines in parts}
    return {heading: items for heading, items in found.items() if items}


@pytest.mark.parametrize(
    ("sentence", "heading"),
    [
        ("Never deploy on a Friday.", "Rules"),
        ("Никогда не удаляй письма.", "Rules"),
        ("We decided not to use Kafka.", "Decisions"),
        ("Решили не брать Kafka.", "Decisions"),
        ("Let's go with Postgres.", "Decisions"),
        ('We decided to deploy build 9f3 with {"replicas": 3, "zone": "eu"} today.', "Decisions"),
        ("TODO: rotate the certificates", "Open tasks"),
        ("Нужно обновить документацию.", "Open tasks"),
        ("Anna will send the contract by Friday.", "Open tasks"),
        ("Can you send the invoice by Thursday, Bob?", "Open tasks"),
        ("Я завтра отправлю договор юристам.", "Open tasks"),
        ("Мы так и не решили, переезжать ли в облако.", "Open tasks"),
        ("The migration might break the reports.", "Risks"),
        ("Есть риск не успеть к релизу.", "Risks"),
        ("Agreed, link: https://wiki.test/plan", "Facts & links"),
        ("Договорились, ссылка: https://wiki.test/plan", "Facts & links"),
    ],
)
def test_a_sentence_stands_whole_under_its_heading(sentence, heading):
    assert sections("Hello there.", sentence, "Should we use Redis?") == {heading: [sentence]}


@pytest.mark.parametrize(
    ("task", "report", "is_open"),
    [
        ("TODO: rotate the certificates", "I rotated the certificates.", False),
        ("We need to write the migration.", "The migration is done.", False),
        ("Нужно обновить документацию.", "Документацию обновил.", False),
        ("- [ ] Ship the installer", "- [x] Ship the installer", False),
        ("TODO: rotate the certificates", "The certificates are not rotated.", True),
        ("TODO: rotate the certificates", "Once the certificates are rotated we go.", True),
        ("TODO: rotate the certificates", "I rotated the logs.", True),
        ("TODO: deploy billing to production", "I deployed billing to staging.", True),
        ("TODO: write tests for the login page", "I fixed the login page.", True),
        ("TODO: rotate the certificates", "Half of the certificates are rotated.", True),
        ("Нужно починить экспорт счетов.", "Экспорт счетов почти починил.", True),
    ],
)
def test_a_task_is_dropped_once_it_is_reported_done(task, report, is_open):
    assert ("Open tasks" in sections(task, "Fine.", report)) == is_open


@pytest.mark.parametrize(
    ("first", "second", "conflict"),
    [
        (
            "We decided to use Postgres for the queue.",
            "We decided to use Redis for the queue.",
            True,
        ),
        ("We decided to ship on Friday.", "We decided to ship on Monday.", True),
        ("We decided to use Kafka.", "We decided not to use Kafka.", True),
        ("We chose Postgres.", "Actually, let's go with MySQL.", True),
        ("We chose Postgres.", "We decided on MySQL instead of Postgres.", True),
        ("Решили взять Postgres для очереди.", "Решили взять Redis для очереди.", True),
        ("We chose Postgres for billing.", "We chose Postgres for the queue.", False),
        ("We chose Grafana for alerts.", "We decided to hire a contractor for alerts.", False),
        ("We decided to open port 443.", "We decided to open port 8080.", False),
        ("We chose RabbitMQ for the queue.", "Scratch that, we stay with Redis.", True),
        ("We decided to hire a designer.", "We decided to hire a lawyer.", False),
    ],
)
def test_the_later_of_two_conflicting_decisions_is_shown(first, second, conflict):
    assert sections(first, second)["Decisions"] == [first, second][conflict:]


def test_code_and_tool_output_are_left_out_and_the_middle_is_read():
    noise = [user("```\n# TODO: never do this\n```"), *tool_use("k", "We decided to panic.")] * 300
    assert sections(*noise, "We chose Postgres.", *noise) == {"Decisions": ["We chose Postgres."]}


def test_the_hosts_own_task_list_counts_as_it_last_stood():
    def todos(**states):
        listed = [{"content": name, "status": status} for name, status in states.items()]
        return tool_use("t", "ok", arguments={"todos": listed})

    steps = [*todos(lint="pending", test="pending"), *todos(lint="completed", test="pending")]
    assert sections(*steps) == {"Open tasks": ["test"]}


def test_the_command_needs_no_hub(cli, tmp_path):
    chat = (
        "[2025-03-01 09:00] User: We chose Postgres. TODO: buy milk\n"
        f"[2025-03-02 09:00] User: We chose <b>Vue.\nThe db password is {SECRET}.\n"
        "[2025-03-02 09:01] User: We chose tabs for indents."
    )
    elsewhere = f"--data={tmp_path}"
    whole = cli("memo", elsewhere, "--max-items=1", input=chat)
    assert "crystal-hub 0." in whole and "standard input (3 messages" in whole and "2 more" in whole
    assert "password is <REDACTED: password>." in whole
    (tmp_path / "chat.md").write_text(chat)
    flags = "--strict", "--since=2025-03-02", f"--output={tmp_path}/memo.md"
    cli("memo", f"--input={tmp_path}/chat.md", elsewhere, *flags)
    digest = (tmp_path / "memo.md").read_text()
    assert "\\<b>Vue" in digest and "milk" not in digest and "password" not in digest
    assert "no times" in cli("memo", "--since=today", input="Hello there", status=1)
    cli("memo", "--self-test")


def test_a_stored_session_gives_a_memo(cli, agent, session):
    session.window([user("We chose Postgres.")])
    assert "- We chose Postgres." in cli(
        "memo", f"--agent={agent.name}", "--session=main", "--since=1h"
    )


def test_a_decision_outlasts_compaction_and_reaches_a_child(agent):
    session, decision = agent.session("s", budget=3000), "We picked Avro for the invoice export."
    history = [user("Hello there."), assistant("Hi."), user("Go on."), assistant(decision)]
    assert decision in read(play(session, [*history, *chores(0, 12), user("Next.")]))
    assert decision in session.preview("Speed up the invoice export").text
    assert decision not in session.preview("Water the plants").text


def test_a_list_counts_as_what_its_heading_says():
    notes = "## Decisions\n\n- Postgres for orders\n\nRisks:\n- Vendor is slow"
    assert sections(notes) == {"Decisions": ["Postgres for orders"], "Risks": ["Vendor is slow"]}


def test_small_talk_gives_nothing():
    assert sections("Looks good.", "Thanks, as always!", "No worries, have a nice day.") == {}


def test_a_numbered_step_that_is_reported_complete_is_not_open():
    steps = "- [ ] Step 1: draw the map\n- [ ] Step 2: print the labels"
    found = sections(steps, assistant("Step 1 is complete."))
    assert found == {"Open tasks": ["Step 2: print the labels"]}


@pytest.mark.parametrize(
    "sentence", ["Return policy: we decided to allow 30 days.", "We decided on {name} as the slot."]
)
def test_a_sentence_that_looks_a_little_like_code_is_kept(sentence):
    assert sections(sentence) == {"Decisions": [sentence]}


def test_a_rule_is_followed_by_what_lifted_it():
    said = [user("Don't send the newsletter yet."), user("OK, send the newsletter now.")]
    text = memo(said, "chat", max_items=15, strict=False, since=None)
    assert "yet.\n  - Later: OK, send the newsletter now." in text


def test_a_first_message_with_no_break_spaces_is_quoted():
    text = memo([user("Fix\xa0the\xa0gate")], "chat", max_items=15, strict=False, since=None)
    assert "First message: Fix the gate" in text
