"""Fits the model of which statement changes which, on histories in which that is known."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hub.memory.labels import LEAST_STANDING, Labeller
from hub.memory.statements.changes import CLOSEST, features, may_change
from hub.network import Network
from training import ranker
from training.examples import FOLDS, read, sentences_of
from training.rankings import Ranking
from training.scene import Ask
from training.scenes import WRITTEN
from training.vectors import CachedEmbedder
from vaults.index.vectors import highest
from vaults.statements import Statement

MOST_FALSE = 0.04  # The share of other messages that may be linked to an unrelated one.
MENTIONS = 0.95  # The share of changes for which a link by words is kept.
_PARTS = 9  # A history has few changes, since two of home or job would truly change each other.
NO_CHANGE = "no change"


class Said(NamedTuple):
    """One message. A link to another on its `subject` is no false one."""

    text: str
    subject: str
    group: str = NO_CHANGE
    """If it is a change, what kind of data it is from."""
    project: str = ""
    field: str = ""
    """Within one, changes are only partly marked, so no link counts as false."""
    key: str = ""
    """Words by which the sentence with the change is known."""


def train(data: Path, labellers: list[Labeller], model: CachedEmbedder) -> Network:
    """Prints its figures too."""
    rankings = [
        ranking
        for fold, history in _histories(data)
        for ranking in _rankings(history, fold, labellers[fold], model)
    ]
    pairs = list(zip(rankings, ranker.cross_validated(rankings), strict=True))
    false = [s[(r.wanted < 0) & ~r.is_ignored].max(initial=0) for r, s in pairs]
    true = [(r.ask.group, s[r.wanted >= 0].max(initial=0)) for r, s in pairs if r.ask.wanted]
    link = round(float(np.quantile(false, 1 - MOST_FALSE)), 4)
    mention = round(float(np.quantile([score for _, score in true if score], 1 - MENTIONS)), 4)
    print(f"Links from {link}, on histories that the model was not trained on:")
    for group in dict(true):
        found = [score >= link for name, score in true if name == group]
        print(f"  {group} ({len(found)}): {np.mean(found):.2f} found")
    print(f"  all changes ({len(true)}): {np.mean([score >= link for _, score in true]):.2f} found")
    print(f"  messages ({len(false)}): {np.mean(np.array(false) >= link):.3f} have a false link")
    return replace(ranker.fit(rankings), thresholds={"link": link, "mention": min(mention, link)})


def _histories(data: Path) -> Iterator[tuple[int, list[Said]]]:
    chance, questions = random.Random(0), read(data, "longmemeval/evidence.json")
    prompts = [s["prompts"] for s in read(data, "real_prompts/labelled.json")["sessions"]]
    decoys = read(data, "sde_bench/decisions.json")["decoys"]
    for fold in range(FOLDS):
        yield fold, list(_updates(questions[fold::FOLDS]))
        chats = enumerate(decoys[fold::FOLDS][:20])
        yield fold, [Said(m["content"], str(n)) for n, c in chats for m in c if m["role"] == "user"]
        for line in WRITTEN["routines"].strip().split("\n")[fold::FOLDS]:
            yield fold, list(_log(line.partition(" | ")[0]))
        for part in range(_PARTS):
            yield fold, _written(fold, part, chance.sample(prompts[fold::FOLDS], 3), chance)
    for n, person in enumerate(read(data, "memora/weekly.json")):
        yield n % FOLDS, list(_edits(person))
    for n, dialogue in enumerate(read(data, "memory_code/dialogues.json")):
        yield n % FOLDS, list(_versions(dialogue))


def _written(fold: int, part: int, sessions: list[list[str]], chance: random.Random) -> list[Said]:
    """A few changes among other things that a person says. Some come in another project."""

    def lines(section: str) -> list[list[str]]:
        own = WRITTEN[section].strip().split("\n")[fold::FOLDS]
        return [line.partition(" | ")[0].split(" + ") for line in own]

    changes = lines("changes")[part::_PARTS]
    others = [some for name in ("personal", "work", "rules", "lists") for some in lines(name)]
    first = [Said(old, old, project="a") for old, _ in changes]
    later = [Said(new, old, "written changes", chance.choice("aab")) for old, new in changes]
    # The items of a list add to one another, so each is a subject of its own.
    rest = [Said(text, text) for some in chance.sample(others, 20) for text in some]
    rest += (Said(text[:300], some[0]) for some in sessions for text in some[:4])
    rest = [one._replace(project=chance.choice("ab")) for one in chance.sample(rest, len(rest))]
    halves = first + rest[::2], later + rest[1::2]
    return [one for half in halves for one in chance.sample(half, len(half))]


def _log(report: str) -> Iterator[Said]:
    """The same report is made of many things, and none changes another."""
    return (Said(report.format(n=n, m=7 * n), str(n)) for n in range(1, 11))


def _updates(questions: list[dict[str, Any]]) -> Iterator[Said]:
    sessions = [(s["time"], n, q, s) for q in questions for n, s in enumerate(q["sessions"])]
    for _, n, question, session in sorted(sessions, key=lambda one: one[:2]):
        is_update = n == 1 and question["kind"] == "knowledge-update"
        text = " ".join(turn["content"] for turn in session["turns"])
        group = "LongMemEval's updates" if is_update else NO_CHANGE
        yield Said(text, question["question"], group, key=str(question["answer"]))


def _edits(person: dict[str, Any]) -> Iterator[Said]:
    """What it spends and walks adds up, and changes nothing. Its lists and tastes are edited."""
    ended = {id: value for q in person["questions"] for value, id in q["ended"].items()}
    fields = {
        id: "tastes" if q["kind"] == "recommending" else q["question"] * (q["kind"] != "reasoning")
        for q in person["questions"]
        for id in (*q["needs"], *q["ended"].values())
    }
    told = set()
    for session in person["sessions"]:
        id = session["id"]
        text = " ".join(text for is_users, text, tells in session["turns"] if is_users and tells)
        value = next((value for value in ended.values() if value.lower() in text.lower()), None)
        field = fields.get(next((n for n in ended if ended[n] == value), id))
        if text and field is not None:
            is_edit = ended.get(id) == value and value in told
            group = "Memora's edits" if is_edit else NO_CHANGE
            yield Said(text, value or str(id), group, field=field, key=value or "")
            told |= {value} if value else set()


def _versions(dialogue: dict[str, Any]) -> Iterator[Said]:
    lines = [(*one["before"], one["now"]) for one in dialogue["conventions"]]
    for old, *_ in lines:
        yield Said(old, old)
    for line in lines:
        yield from (Said(new, line[0], "MemoryCode's versions") for _, new in pairwise(line))


def _rankings(
    history: list[Said], fold: int, labeller: Labeller, model: CachedEmbedder
) -> Iterator[Ranking]:
    """One for each message, with the pairs that the hub would weigh for all of its sentences."""
    texts = [(n, text) for n, one in enumerate(history) for text in sentences_of(one.text)]
    vectors = model.as_stored([text for _, text in texts])
    labels = labeller.label([text for _, text in texts], vectors)
    said = [
        replace(
            Statement(row, text, one.kind, one.score, n, n, 0, n, project=history[n].project),
            **{name: getattr(one, name) for name in ("tells", "change", "of_work", "topic")},
            standing=one.standing * (one.standing >= LEAST_STANDING),
        )
        for row, ((n, text), one) in enumerate(zip(texts, labels, strict=True))
    ]
    for n, message in enumerate(history):
        tables, earlier, later = [], [], []
        own = [one for one in said if one.event == n]
        for new in (one for one in own if one.number):
            closeness = vectors[: new.number] @ vectors[new.number] / model.spread
            on_topic = [old.number for old in said[: new.number] if new.topic == old.topic != ""]
            rows = {*highest(closeness, CLOSEST).tolist(), *on_topic[-4:]}
            if rivals := [said[row] for row in sorted(rows) if may_change(new, said[row])]:
                tables.append(features(new, rivals, closeness[[old.number for old in rivals]]))
                earlier += [old.event for old in rivals]
                later += [new] * len(rivals)
        columns = {k: np.hstack([t[k] for t in tables]).astype("f4") for k in (tables or [{}])[0]}
        is_related = np.array([history[old].subject == message.subject for old in earlier], bool)
        is_change = message.group != NO_CHANGE
        ask = Ask(message.text, message.group, (message.subject,) * is_change)
        # Much of a message may be like the earlier one, but only one sentence has the news.
        news = max(own, key=partial(_is_the_news, message.key), default=None)
        wanted = np.where(
            is_related & is_change & np.array([s is news for s in later], bool), 0, -1
        )
        is_related |= np.array([message.field == history[old].field != "" for old in earlier], bool)
        yield Ranking(ask, fold, columns, wanted, is_related, np.array(earlier))


def _is_the_news(key: str, one: Statement) -> tuple[bool, float]:
    return bool(key) and key.lower() in one.text.lower(), one.change + (one.tells or 0)
