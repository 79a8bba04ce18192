"""The sentences that the labels are trained on, each with the classes that it may be of."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hub.memory.statements.authorship import own_sentences
from hub.text.sentences import is_question
from training.frames import drawn

FOLDS = 3
WRITTEN, STATED = "written", "stated"
WRITTEN_WEIGHT = 0.4  # Against a real sentence.
STATED_WEIGHT = 0.04  # Many of them read like requests, once they are out of their file.
NO_RULE = "none|turn|change|release"
SECTIONS = {
    "lasting": "lasting|telling|ordinary|enduring",
    "vital": "lasting|telling|vital|enduring|person",
    "task": "task|passing|telling|ordinary|fleeting",
    "hold": "hold|passing|telling|ordinary|fleeting",
    "turn": "turn|passing|ordinary|fleeting",
    "change": "change|telling|ordinary",
    "release": "release|small talk|passing|ordinary|fleeting|no topic",
    "none": "none|ordinary|fleeting",
    "small talk": "none|release|small talk|ordinary|general|fleeting|no topic",
    "telling": "none|telling|ordinary",
    "personal": "none|passing|ordinary|personal|fleeting",
    "general": "none|passing|ordinary|general|fleeting|no topic",
}
INTENTS = {
    "small talk": "greeting goodbye thank_you yes no maybe",
    "passing|personal": """todo_list calendar reminder spending_history meal_suggestion user_name
        travel_suggestion restaurant_suggestion shopping_list order_status meeting_schedule payday
        last_maintenance transactions pto_used bill_due flight_status confirm_reservation""",
    "passing|general": """translate definition calculator fun_fact tell_joke spelling flip_coin
        measurement_conversion timezone exchange_rate roll_dice meaning_of_life plug_type calories
        nutrition_info cook_time food_last oil_change_how jump_start weather time""",
}


class Example(NamedTuple):
    """A sentence. A head of which `classes` names none learns nothing from it.

    But a sentence is plain, and holds here, unless it is said to be otherwise.
    """

    text: str
    classes: str
    """Those that it may be of, with bars between them."""
    weight: float
    source: str
    fold: int = -1
    """The fold of the cross-validation in which it is held out, if there is one."""
    is_embedded: bool = True
    """The sentences of one frame are so alike that the vectors of some of them do."""


def examples(data: Path) -> list[Example]:
    stated = (data / "stated_rules/lines.txt").read_text("utf-8").splitlines()
    return [
        *_written(),
        *(
            Example(t, "task|lasting|ordinary|work|enduring", STATED_WEIGHT, STATED, -1, False)
            for t in stated
        ),
        *_prompts(data),
        *_memora(data),
        *_conventions(data),
        *_shop_talk(data),
        *_personas(data),
        *_requests(data),
    ]


def read(data: Path, name: str | Path) -> Any:
    return json.loads((data / name).read_bytes())


def sentences_of(*texts: str) -> list[str]:
    messages = ({"role": "user", "content": text} for text in texts)
    return [sentence for message in messages for sentence in own_sentences(message, "user", None)]


def overlaps(text: str, labels: list[str]) -> bool:
    own, *others = (" ".join(re.findall(r"\w+", some.lower())) for some in (text, *labels))
    return any(f" {other} " in f" {own} " or f" {own} " in f" {other} " for other in others)


def _written() -> Iterator[Example]:
    """Whole frames of the other languages are held out, to measure the labels on new wordings."""
    for n, (text, section, _) in enumerate(drawn("sentences.toml")):
        is_embedded = n % 5 == 0
        text = _as_typed(text) if n % 2 else text
        yield Example(text, SECTIONS[section], WRITTEN_WEIGHT, WRITTEN, -1, is_embedded)
    for n, (text, section, frame) in enumerate(drawn("languages.toml")):
        text = _as_typed(text) if n % 3 else text
        yield Example(
            text, SECTIONS[section], WRITTEN_WEIGHT, "languages", frame % FOLDS, n % 2 == 0
        )
    for file in ("acts.toml", "topics.toml"):
        for n, (text, classes, _) in enumerate(drawn(file)):
            text = _as_typed(text) if n % 3 else text
            # Real conversations have next to no pleas, so only these can teach them.
            weight = 1 if classes.startswith("plea") else WRITTEN_WEIGHT
            yield Example(text, classes, weight, WRITTEN, -1, n % 2 == 0)


def _as_typed(text: str) -> str:
    """With the capital and the full stop that the frames leave out."""
    return text[0].upper() + text[1:] + "." * (text.isascii() and text[-1].isalnum())


def _prompts(data: Path) -> Iterator[Example]:
    """The labels name only rules, so any other sentence may be a change or a release."""
    for n, session in enumerate(read(data, "real_prompts/labelled.json")["sessions"]):
        for text in sentences_of(*session["prompts"]):
            if overlaps(text, session["lasting"]):
                classes = {"hold|task|lasting|telling|ordinary|enduring|work": 1.0}
            elif overlaps(text, session["task"]):
                classes = {"hold|task|ordinary|work": 0.5}
            else:
                classes = {
                    f"{NO_RULE}|ordinary|plain|refutation": 1,
                    "none|passing": 0.1 * (len(text) > 10),
                    "fleeting|work|no topic|tooling|plain|refutation": 0.4,
                }
            for names, weight in classes.items():
                yield Example(text, names, weight, session["source"], n % FOLDS)


def _memora(data: Path) -> Iterator[Example]:
    """A turn is marked as a whole. Its longest sentence is taken to be the one that tells."""
    for n, person in enumerate(read(data, "memora/weekly.json")):
        source, fold = f"memora {n}", n % FOLDS
        for question in person["questions"]:
            yield Example(question["question"], "passing|personal", 0.5, source, fold)
        spans = {
            id: "enduring" if question["kind"] == "recommending" else "fleeting"
            for question in person["questions"]
            for id in question["needs"]
        }
        for session in person["sessions"]:
            turns, span = session["turns"], spans.get(session["id"], "")
            for place, (is_users, text, tells) in enumerate(turns):
                said = sentences_of(text)
                if tells and is_users and said:
                    yield Example(max(said, key=len), f"telling|{span}", 1, source, fold)
                elif not tells and (place + session["id"]) % (3 if is_users else 9) == 0:
                    classes = "passing|small talk|fleeting" + f"|{NO_RULE}" * is_users
                    yield from (Example(one, classes, 0.3, source, fold) for one in said)
            # Its chats open with a greeting, and close with a goodbye.
            for _, text, tells in (turns[0], turns[-1]) if session["id"] % 3 == 0 else ():
                for one in () if tells else sentences_of(text)[:2]:
                    yield Example(one, "small talk|fleeting", 0.3 * (len(one) < 60), source, fold)


def _conventions(data: Path) -> Iterator[Example]:
    """MemoryCode's mentors say much else that may be a rule, so their other talk teaches little."""
    for n, dialogue in enumerate(read(data, "memory_code/dialogues.json")):
        source, fold = f"mentor {n}", n % FOLDS
        given = {t for one in dialogue["conventions"] for t in (one["now"], *one["before"])}
        for text in sorted(given):
            yield Example(text, "lasting|change|telling|enduring|work", 1, source, fold)
        said = (text for turns in dialogue["sessions"] for is_users, text in turns if is_users)
        for text in sentences_of(*said)[::6]:
            if not overlaps(text, list(given)):
                yield Example(text, "fleeting|work", 0.2, source, fold)


def _shop_talk(data: Path) -> Iterator[Example]:
    """In sde-bench's decoy chats, programmers talk of their code and settle nothing."""
    for n, chat in enumerate(read(data, "sde_bench/decisions.json")["decoys"][::2]):
        for text in sentences_of(*(one["content"] for one in chat if one["role"] == "user")):
            yield Example(
                text, "none|turn|task|release|fleeting|work", 0.4, f"decoy {n}", n % FOLDS
            )


def _personas(data: Path) -> Iterator[Example]:
    for language, said in read(data, "xpersona/sentences.json").items():
        for text in said["persona"][::2]:
            yield Example(text, "telling|enduring|person", 0.3, f"xpersona {language}")
        for text in filter(is_question, said.get("openers", [])[::2]):
            yield Example(text, "none|passing|small talk|fleeting", 0.3, f"xpersona {language}")


def _requests(data: Path) -> Iterator[Example]:
    classes = {intent: name for name, intents in INTENTS.items() for intent in intents.split()}
    for text, intent in read(data, "clinc/requests.json")[::3]:
        yield Example(text, classes.get(intent, "passing") + "|fleeting", 0.4, f"clinc {intent}")
    for n, question in enumerate(read(data, "longmemeval/evidence.json")[::2]):
        is_of_a_reply = question["kind"] == "single-session-assistant"
        text, passing = sentences_of(question["question"])[is_of_a_reply - 1], "passing|fleeting"
        yield Example(
            text, f"{passing}|{'recollecting' if is_of_a_reply else 'personal'}", 0.4, f"asked {n}"
        )
