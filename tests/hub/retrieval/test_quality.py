"""The quality of what the default configuration brings back. The sentences are model-written.

None of them is in `training/`, and none may be added there.
"""

import random
from statistics import mean
from uuid import uuid4

import pytest
from chat import assistant, user

TOLD = {
    "Our boiler's service contract runs out in October.": "When should I renew the heating cover?",
    "I keep the passports in the blue folder on top of the wardrobe.": "Where is my passport?",
    "The staging database listens on port 6543.": "How do I connect to the staging db?",
    "My nephew Jonah turns nine on the 4th of June.": "Find a birthday present for Jonah.",
    "We picked Paddle over Stripe because it handles the VAT.": "Why aren't we on Stripe?",
    "I sprained my ankle at badminton on Sunday.": "What happened to my foot?",
    "The CI cache is keyed on the lock file's hash.": "What invalidates the cache in CI?",
    "My piano teacher is called Mrs Adeyemi.": "Who teaches me piano?",
    "The allotment fee is 85 pounds a year.": "How much does the allotment cost?",
    "Images are resized by a queue worker, not in the request.": "Where does resizing happen?",
    "Mi coche es un Seat Ibiza rojo de 2017.": "¿Qué coche tengo?",
    "我的护照明年三月到期。": "我什么时候需要换护照？",
    "Der Ersatzschlüssel liegt bei Frau Keller im Erdgeschoss.": "Who has the spare key?",
    "毎週水曜日は陶芸教室に通っています。": "Which day is my pottery class?",
    "Mon vol pour Montréal part le 12 avril.": "Quand est-ce que je pars au Canada ?",
    "Сервер для бэкапов стоит в Хельсинки.": "Где находится сервер с бэкапами?",
}
UNRELATED = """Explain how vaccines work. | Write a limerick about a walrus. | What is 12% of 340?
| Who painted the Night Watch? | Reverse a linked list in C. | Give three synonyms of "brave".
| ¿Cuál es el río más largo de Asia? | 解释一下什么是黑洞。 | How do tides come about?
| Draft a slogan for a bakery. | Was ist ein Sonett? | List the planets by size."""
SMALL_TALK = ["That makes a lot of sense.", "Thanks, that's great!", "Hello again."]


@pytest.fixture(scope="module")
def told(full_hub):
    agent, chance = full_hub.client.agent("quality"), random.Random(0)
    for n, text in enumerate(chance.sample(list(TOLD), len(TOLD))):
        turns = [chance.choice(SMALL_TALK), text, chance.choice(SMALL_TALK)]
        agent.ingest(f"s{n}", [m for one in turns for m in (user(one), assistant("Noted."))])
    agent.ingest("last", [user("What is the capital of Peru?"), assistant("Lima.")], wait=True)
    return agent


def shown(agent, request, budget=3000):
    """The budget leaves the profile room for only a few lines."""
    window = agent.session(uuid4().hex, budget=budget).window([user(request)])
    return window.messages[-1]["content"].removeprefix(request)


def recalled(agent, request):
    return shown(agent, request).partition(" recall>")[2]


def test_most_of_what_is_asked_for_is_found(told):
    assert mean(told.search(asked).hits[0].text == text for text, asked in TOLD.items()) >= 0.85


def test_most_of_it_comes_back_unasked_with_little_else(told):
    notes = {text: recalled(told, asked) for text, asked in TOLD.items()}
    assert mean(text in shown(told, asked) for text, asked in TOLD.items()) >= 0.85
    assert mean(sum(other in note for other in TOLD) for note in notes.values()) <= 3
    assert not any(text in note for text in SMALL_TALK for note in notes.values())


def test_few_unrelated_requests_are_shown_anything(told):
    assert mean(bool(recalled(told, text.strip())) for text in UNRELATED.split("|")) <= 0.1


def test_a_question_after_a_long_paste_is_answered(told):
    paste = " ".join(f"Clause {n} binds the tenant to repaint room {n}." for n in range(150))
    assert "port 6543" in shown(told, f"{paste}\n\nWhich port is the staging database on?", 4000)


def test_a_score_is_the_sum_of_its_explanation(told):
    for hit in told.search("the staging database"):
        assert 0 <= hit.score <= 1 and sum(hit.explanation.values()) == pytest.approx(
            hit.score, abs=0.01
        )


def test_routine_reports_fold_and_the_one_that_differs_is_shown(full_agent):
    odd = "The weekly payroll export broke because the bank changed its file format."
    full_agent.ingest("odd", [assistant(odd)])
    for n in range(60):
        full_agent.ingest(f"w{n}", [assistant(f"The weekly payroll export sent {n + 70} rows.")])
    full_agent.ingest("none", [], wait=True)
    note = recalled(full_agent, "Has the payroll export given us any trouble?")
    assert odd in note and note.count("sent") < 15
    note = recalled(full_agent, "How many rows does the weekly payroll export send?")
    assert "more like it, on" in note and 0 < note.count("sent") < 15


def test_the_entries_of_a_log_do_not_change_one_another(full_agent):
    said = [user(f"Visitor {n} signed in at desk {n * 7}.") for n in range(120)]
    full_agent.ingest("log", said, wait=True)
    note = recalled(full_agent, "At which desk did visitor 23 sign in?")
    assert "desk 161." in note and len(full_agent.search("visitor 23").hits[0].later) < 3
