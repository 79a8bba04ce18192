"""Vaults and requests that the ranker is trained on, each request with what it should be shown."""

import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from hub.text.sentences import is_question
from training.acquaintances import TALKS, Acquaintances, exchanges
from training.examples import FOLDS, INTENTS, read, sentences_of
from training.scene import NAMES, TODAY, Ask, Message, Scene, dated, say
from vaults.index.terms import content_terms

WRITTEN = tomllib.loads(Path(__file__).with_name("memories.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Memory:
    """One line of `memories.toml`."""

    section: str
    said: tuple[str, ...]
    requests: tuple[str, ...]


class Scenes:
    """Makes all scenes from the public data and the model-written memories, alike on each run."""

    def __init__(self, data: Path) -> None:
        self._data, self._chance = data, random.Random(0)
        self._people = read(data, "memora/weekly.json")
        self._questions = read(data, "longmemeval/evidence.json")
        self._prompts = [s["prompts"] for s in read(data, "real_prompts/labelled.json")["sessions"]]
        self._personas = read(data, "xpersona/sentences.json")["en"]["persona"][::2]
        general = INTENTS["passing|general"].split()
        self._tasks = WRITTEN["unrelated"].strip().splitlines()
        self._trivia = [
            t for t, intent in read(data, "clinc/requests.json")[::3] if intent in general
        ]
        self._requests = [text for text, _ in read(data, "clinc/requests.json")[1::3]]
        self._memories = [
            Memory(section, tuple(said.split(" + ")), tuple(requests))
            for section in ("personal", "work", "rules", "changes", "lists")
            for said, *requests in (
                one.split(" | ") for one in WRITTEN[section].strip().split("\n")
            )
        ]

    def __iter__(self) -> Iterator[Scene]:
        yield from (self._week(n, person) for n, person in enumerate(self._people))
        yield from self._decisions()
        yield from map(
            self._mentoring, enumerate(read(self._data, "memory_code/dialogues.json")[:3])
        )
        for fold in range(FOLDS):
            questions = self._questions[fold::FOLDS]
            yield from (self._months(fold, some) for some in (questions, questions[:12]))
            yield from (self._friends(fold, questions[n::2]) for n in range(2))
            yield from (self._notes(fold, questions[:size]) for size in (0, 8, 80))
            yield from (self._answers(fold, size) for size in (4, 15, 40, 41))
            for size in (1, 2, 3, 3, 5, 8, 15, 30, 45):
                yield self._days(fold, size)
            for line in WRITTEN["routines"].strip().split("\n")[fold::FOLDS]:
                yield from (self._routine(fold, *line.split(" | ")) for _ in range(2))
            for line in WRITTEN["diaries"].strip().split("\n")[fold::FOLDS]:
                yield from (self._diary(fold, *line.split(" | ")) for _ in range(3))
            yield from (self._jumble(fold, size) for size in (2, 3, 6, 12, 25, 40))
            yield from map(partial(self._near_miss, fold), self._memories[fold :: 2 * FOLDS])
        for number in range(len(TALKS)):
            pair = Acquaintances(number, self._chance)
            yield from map(pair.talking, ([], self._small_talk(pair.fold)))
            for others in (0, 4):
                yield pair.noted(others, self._unrelated(9))
        for fold in range(FOLDS):
            for size in (8, 30):
                talks = self._chance.sample(self._small_talk(fold), size)
                yield exchanges(fold, talks, self._chance)

    def _week(self, number: int, person: dict[str, Any]) -> Scene:
        """Memora: a few facts among much small talk, and questions that need many of them."""
        scene, monday = Scene(number % FOLDS), TODAY - timedelta(days=TODAY.weekday() + 7)
        telling, confirming = {}, {}
        for session in person["sessions"]:
            time = monday + timedelta(days=session["day"], minutes=session["id"])
            turns = session["turns"]
            scene.sessions.append([say("user" if u else "assistant", t, time) for u, t, _ in turns])
            telling[session["id"]] = [text for is_users, text, tells in turns if is_users and tells]
            confirming[session["id"]] = [after[1] for one, after in pairwise(turns) if one[2]]
        for question in person["questions"]:
            needs = {*question["needs"], *question["ended"].values()}
            wanted = tuple(text for id in needs for text in telling[id])
            dropped = [value.lower() for value in question["ended"]]
            old = (
                t for some in telling.values() for t in some if any(v in t.lower() for v in dropped)
            )
            echoes = (text for id in needs for text in confirming[id])
            text = question["question"].replace("this week", "last week")
            ask = Ask(text, "Memora", wanted, (*old, *echoes))
            scene.asks.append(ask)
            if "last week" in ask.text:
                scene.asks.append(replace(ask, text=ask.text.replace(" last week", "")))
        scene.asks += self._unrelated(24, are_prompts_too=True)
        return scene

    def _decisions(self) -> Iterator[Scene]:
        """sde-bench: a bug report needs all that the user settled in an earlier chat."""
        bench = read(self._data, "sde_bench/decisions.json")
        for fold in range(FOLDS):
            tasks, decoys = bench["tasks"][fold::FOLDS], bench["decoys"][fold::FOLDS]
            scene = Scene(fold, [*decoys, *(chat for task in tasks for chat in task["chats"])])
            others = (task["request"] for task in bench["tasks"] if task not in tasks)
            scene.sessions += ([say("user", text, TODAY)] for text in others)
            for task in tasks:
                said = [message for chat in task["chats"] for message in chat]
                own, other = (
                    [m["content"] for m in said if (m["role"] == "user") == u] for u in (1, 0)
                )
                requests = task["request"], " ".join(sentences_of(task["request"])[:1])
                scene.asks += (Ask(text, "sde-bench", (*own,), (*other,)) for text in requests)
            scene.asks += self._unrelated(40)
            yield scene

    def _mentoring(self, numbered: tuple[int, dict[str, Any]]) -> Scene:
        """MemoryCode: conventions that were given in passing bear on any request for code."""
        number, dialogue = numbered
        scene, conventions = Scene(number % FOLDS), dialogue["conventions"]
        for day, turns in enumerate(dialogue["sessions"]):
            time = TODAY - timedelta(days=40 - day)
            scene.sessions.append([say("user" if u else "assistant", t, time) for u, t in turns])
        every = tuple(text for one in conventions for text in (one["now"], *one["before"]))
        scene.asks = [
            Ask(one["request"], "MemoryCode", (one["now"],), every) for one in conventions
        ]
        return scene

    def _months(self, fold: int, questions: list[dict[str, Any]]) -> Scene:
        """LongMemEval: facts that are told in passing, some of them asked for by their date."""
        scene = Scene(fold)
        for question in questions:
            sessions = question["sessions"]
            scene.sessions += ([t | {"time": s["time"]} for t in s["turns"]] for s in sessions)
            scene.asks.append(Ask(question["question"], "LongMemEval", *_evidence(question)))
        scene.asks += self._unrelated(len(questions) // 3, are_prompts_too=True)
        return scene

    def _friends(self, fold: int, questions: list[dict[str, Any]]) -> Scene:
        """Two named people, of whom LongMemEval's questions ask by name."""
        scene, chance = Scene(fold), self._chance
        names = dict(zip("ab", chance.sample(NAMES, 2), strict=True))
        speakers = [("user", names["a"]), ("assistant", names["b"])]
        talk = self._small_talk(fold)

        def chat(lines: list[str], time: datetime, first: int) -> None:
            turns = ((*speakers[(n + first) % 2], line) for n, line in enumerate(lines))
            scene.sessions.append([say(role, line, time, name=name) for role, name, line in turns])

        for question in questions:
            own = chance.randrange(2)
            for session in question["sessions"]:
                lines = chance.choice(talk)[:4]
                lines[2:2] = [" ".join(turn["content"] for turn in session["turns"])]
                chat(lines, time := datetime.fromisoformat(session["time"]), own)
            text = _of_another(question["question"], speakers[own][1])
            text = dated(text, time, chance) if len(question["sessions"]) == 1 else text
            scene.asks.append(Ask(text, "by name", *_evidence(question)))
        return scene

    def _answers(self, fold: int, size: int) -> Scene:
        """What the model once explained, among its other answers on the same subject.

        The questions are not stored. In a vault of odd size, the answers are crystals.
        """
        scene, chance = Scene(fold), self._chance
        talks = [s["turns"] for s in self._people[fold]["sessions"] if len(s["turns"]) > 8]
        for turns in chance.sample(talks, size):
            time, answers = TODAY - timedelta(days=chance.randrange(1, 30)), []
            for (is_users, asked, _), (_, answer, _) in pairwise(turns[2:-2]):
                question = "".join(sentences_of(asked)[-1:])
                if is_users and is_question(question):
                    answers.append(answer := " ".join(sentences_of(answer)[:2]))
                    if min(len(question), len(answer)) > 70 and chance.random() < 10 / size:
                        scene.asks.append(Ask(question, "answers", (answer,)))
            for answer in (one for one in answers if chance.random() < 10 / size):
                scene.asks.append(Ask(self._half_remembered(answer, turns), "phrases", (answer,)))
            if size % 2:
                scene.crystals += answers
            else:
                scene.sessions += ([say("assistant", answer, time)] for answer in answers)
        scene.asks += self._unrelated(3 + size // 3)
        return scene

    def _notes(self, fold: int, questions: list[dict[str, Any]]) -> Scene:
        """Crystals, as a model writes them: short, and in the third person."""
        scene, chance = Scene(fold), self._chance
        names = chance.sample(NAMES, 2)
        for question in questions:
            name, (wanted, _) = chance.choice(names), _evidence(question)
            facts = [max(sentences_of(text), key=_is_news, default=text) for text in wanted]
            facts = [_of_another(fact.removeprefix("By the way, "), name) for fact in facts]
            # A vault also has vaguer crystals on the same subject, which answer nothing.
            starts = (" ".join(fact.split()[: chance.randrange(6, 11)]) for fact in facts)
            answer = str(question["answer"]).lower()
            vague = [f"{s}." for s in starts if answer not in s.lower() and s not in facts]
            outdated = (re.sub(r"\d+", "77", fact) for fact in facts if chance.random() < 0.5)
            scene.crystals += (text for text in outdated if text not in facts)
            scene.crystals += chance.sample(facts + vague, len(facts + vague))
            scene.asks.append(Ask(_of_another(question["question"], name), "crystals", (*facts,)))
        fillers = chance.sample(self._personas, 2 * len(questions))
        scene.crystals += (_of_another(text, chance.choice(names)) for text in fillers)
        own = [one for one in self._memories[fold::FOLDS] if one.section != "rules"]
        for one in chance.sample(own, 4 + len(questions) // 3):
            name = chance.choice(names)
            scene.crystals += (said := [_of_another(text, name) for text in one.said])
            # Of two crystals that say nearly the same, the older one is outdated.
            current = said[-1:] if one.section == "changes" else said
            scene.asks += (Ask(_of_another(r, name), "crystals", (*current,)) for r in one.requests)
        for n, ask in enumerate(self._unrelated(40 + len(questions))):
            text = f"{chance.choice(names)} would like to know: " * (n % 3 == 0) + ask.text
            scene.asks.append(Ask(text, "unrelated to crystals"))
        # Earlier requests are stored too, and are often closer to a new one than any crystal.
        asked = chance.sample(scene.asks, len(scene.asks) // 2) if fold % 2 or questions else []
        scene.sessions += (
            [say("user", f"So, {one.text}", TODAY)] for one in asked if is_question(one.text)
        )
        return scene

    def _days(self, fold: int, size: int) -> Scene:
        """Model-written memories among other talk, asked for in several ways."""
        scene, chance = Scene(fold), self._chance
        own = chance.sample(self._memories[fold::FOLDS], size + 3)
        told, untold = own[:size], own[size:]
        tasks, days = chance.sample(self._tasks, len(self._tasks)), {}
        for one in told:
            start = chance.randrange(1, 12) + 3 * len(one.said) * (len(one.said) > 1)
            for n, text in enumerate(one.said):
                days[text] = start - 3 * n
                scene.sessions.append(self._telling(one, text, TODAY - timedelta(days=days[text])))
            scene.rules += one.said * (one.section == "rules")
        for _ in range(chance.choice([0, size, 2 * size, 20]) // 2):
            time = TODAY - timedelta(days=chance.randrange(2, 30))
            is_a_task = len(tasks) > 20 and chance.random() < 0.6
            said = [tasks.pop()] if is_a_task else chance.choice(self._prompts)[:4]
            turns = ((say("user", t[:600], time), say("assistant", "Done.", time)) for t in said)
            scene.sessions.append([message for turn in turns for message in turn])
        for one in told:
            for request in one.requests:
                scene.asks.append(ask := Ask(request, "written", one.said))
                scene.asks += self._reworded(ask, chance.choice(told), days[one.said[0]])
                if one.section == "rules":
                    scene.asks.append(replace(ask, group="rules", among="rules"))
        if then := tuple(text for text, ago in days.items() if ago == min(days.values())):
            when = "yesterday" if (ago := min(days.values())) == 1 else f"{ago} days ago"
            for text in chance.sample(
                [
                    "What did we talk about {}?",
                    "Remind me what I told you {}.",
                    "What happened {}?",
                ],
                2,
            ):
                scene.asks.append(Ask(text.format(when), "written", then))
        scene.asks += (Ask(one.requests[0], "untold") for one in untold)
        scene.asks += (Ask(text, "unrelated") for text in tasks[: 3 + size // 4])
        if scene.rules:
            scene.asks += (Ask(text, "unrelated to rules", among="rules") for text in tasks[-20:])
        return scene

    def _routine(self, fold: int, report: str, about: str, odd: str, about_odd: str) -> Scene:
        """Many reports that differ only in their numbers, and one that differs in what it says."""
        scene, chance = Scene(fold), self._chance
        numbers = chance.sample(range(1, 300), chance.choice([20, 60, 150]))
        said = {n: report.format(n=n, m=chance.randrange(1, 300)) for n in numbers}
        role, size = chance.choice(["user", "assistant"]), chance.choice([1, 10, 200])
        messages = [say(role, text, TODAY - timedelta(days=3)) for text in said.values()]
        if size == 200 and chance.random() < 0.5:
            messages = [say("user", "\n".join(said.values()), TODAY, origin="tool")]
        elif size > 1 and chance.random() < 0.5:  # Output between them has the same numbers.
            lines = (f"{n}: {chance.choice(self._trivia)}" for n in chance.sample(numbers, 20))
            output = say("user", "\n".join(lines), TODAY - timedelta(days=3), origin="tool")
            messages = [one for report in messages[:30] for one in (output, report)] + messages[30:]
        scene.sessions += (messages[n : n + size] for n in range(0, len(messages), size))
        scene.sessions.append([say(role, odd, TODAY - timedelta(days=2))])
        scene.asks += (Ask(about.format(n=n), "routines", (said[n],)) for n in numbers[:2])
        if phrase := re.search(r"\w+ {n}", report):
            scene.asks += (Ask(phrase[0].format(n=n), "routines", (said[n],)) for n in numbers[2:4])
        scene.asks.append(Ask(re.sub(r" ?{.}", "", about), "routines", (*said.values(),), (odd,)))
        scene.asks += [Ask(about_odd, "routines", (odd,)), *self._unrelated(2)]
        return scene

    def _diary(self, fold: int, told: str, things: str, question: str) -> Scene:
        """Much the same is told on several days, so only the day says which one is meant."""
        scene, chance = Scene(fold), self._chance
        said = [told.format(thing) for thing in things.split(", ")]
        chance.shuffle(said)
        days = [1, *chance.sample([0, 2, 3, 5, 9], chance.randrange(1, len(said)))]
        scene.sessions += (
            [say("user", text, TODAY - timedelta(days=ago))]
            for text, ago in sorted(zip(said, days, strict=False), key=lambda one: -one[1])
        )
        scene.asks.append(Ask(question, "diaries", (said[0],)))
        return scene

    def _jumble(self, fold: int, size: int) -> Scene:
        """One session of notes on many subjects, in which a hit's neighbours are no hits."""
        scene, chance = Scene(fold), self._chance
        told = chance.sample(self._memories[fold::FOLDS], size)
        roles = chance.choice([["user"], ["user", "assistant"]])
        said = (say(chance.choice(roles), text, TODAY) for one in told for text in one.said)
        scene.sessions.append(list(said))
        for one in told:
            scene.asks.append(Ask(one.requests[0], "jumbles", one.said))
            if words := re.findall(r"\w{4,}|\d+", one.said[-1]):
                text = " ".join(chance.sample(words, min(chance.choice([1, 1, 2]), len(words))))
                others = tuple(t for other in told for t in other.said if text in t)
                scene.asks.append(Ask(text, "jumbles", one.said[-1:], others))
        return scene

    def _near_miss(self, fold: int, one: Memory) -> Scene:
        """A vault of one crystal, and requests on other subjects that have one of its words."""
        scene, own = Scene(fold, crystals=[one.said[-1]]), set(content_terms(one.said[-1]))
        near = [t for t in self._tasks + self._requests if len(own & {*content_terms(t)}) == 1]
        chosen = self._chance.sample(near, min(len(near), 4))
        scene.asks += (Ask(text, "near misses among crystals") for text in chosen)
        scene.asks.append(Ask(one.requests[0], "crystals", one.said[-1:]))
        return scene

    def _telling(self, one: Memory, text: str, time: datetime) -> list[Message]:
        """A session in which it is said: by itself, in passing, in a reply or by a tool."""
        chance = self._chance
        role = (
            chance.choice(["user", "user", "assistant", "tool"])
            if one.section == "work"
            else "user"
        )
        if role != "user":
            call = {"role": "user", "origin": "tool"} if role == "tool" else {}
            return [say("user", "Please look into it.", time), say(role, text, time) | call]
        aside = chance.choice(["", "", chance.choice(chance.choice(self._prompts))[:200]])
        reply = chance.choice(["Noted.", "Ok.", "Got it, thank you for telling me."])
        return [say("user", f"{aside}\n{text}".strip(), time), say("assistant", reply, time)]

    def _reworded(self, ask: Ask, other: Memory, days_ago: int) -> Iterator[Ask]:
        """After a paste, beside another question, as a few keywords, or with its day."""
        chance, kind = self._chance, self._chance.randrange(8)
        if kind == 0:
            talk = chance.choice(self._people[0]["sessions"])["turns"]
            paste = " ".join(t for is_users, t, _ in talk if not (is_users or is_question(t)))
            yield replace(ask, text=f"{paste}\n\n{ask.text}")
        elif kind in (1, 2) and other.said != ask.wanted:
            joint = " " if kind == 1 else ", and also "
            text = ask.text.rstrip("?." * (kind == 2)) + joint + other.requests[0]
            yield replace(ask, text=text, wanted=ask.wanted + other.said)
        elif kind in (3, 4) and (words := re.findall(r"[A-Za-z]{5,}", ask.wanted[-1])):
            chosen = chance.sample(words, min(kind - 2, len(words)))
            yield replace(ask, text=" ".join(chosen))
        elif kind == 5 and len(ask.wanted) == 1 and ask.text.isascii():
            yield replace(ask, text=f"{ask.text} I mentioned it {days_ago} days ago.")

    def _half_remembered(self, text: str, turns: list[Any]) -> str:
        """A question with a few words of the text, and more of the subject that it is one of."""
        words, subject = text.split(), sentences_of(turns[2][1])[-1].rstrip("?.!").split()
        start = self._chance.randrange(max(len(words) - 3, 1))
        return f"What was that about {' '.join(words[start : start + 3] + subject[-5:])}?"

    def _small_talk(self, fold: int) -> list[list[str]]:
        """Gives the turns of Memora's sessions in which nothing of note is told."""
        sessions = (session["turns"] for session in self._people[fold]["sessions"])
        return [[turn[1] for turn in turns] for turns in sessions if not any(t[2] for t in turns)]

    def _unrelated(self, count: int, *, are_prompts_too: bool = False) -> list[Ask]:
        chance = self._chance
        prompts = [
            p for some in self._prompts for p in some if 30 < len(p) < 300 and are_prompts_too
        ]
        texts = self._tasks + chance.sample(self._trivia, 25) + prompts[:: len(prompts) // 30 + 1]
        return [Ask(text, "unrelated") for text in chance.sample(texts, min(count, len(texts)))]


def _evidence(question: dict[str, Any]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The sentences with the answer, where a turn has it, and the rest of those turns."""
    turns = [turn["content"] for session in question["sessions"] for turn in session["turns"]]
    answer = str(question["answer"]).lower()
    best = (next((s for s in sentences_of(t) if answer in s.lower()), t) for t in turns)
    return tuple(best), tuple(turns)


def _is_news(sentence: str) -> tuple[bool, bool, int]:
    return not is_question(sentence), sentence.startswith("By the way"), len(sentence)


def _of_another(text: str, name: str) -> str:
    """With a name in place of the first person."""
    forms = {"i": name, "me": name, "we": name, "my": f"{name}'s", "our": f"{name}'s"}
    forms |= {"i'm": f"{name} is", "i've": f"{name} has", "i'd": f"{name} would"}
    first = re.compile(r"\b(?:i'm|i've|i'd|i|me|my|we|our)\b", re.IGNORECASE)
    named = first.sub(lambda word: forms[word[0].lower()], text, count=1)
    return first.sub(
        lambda word: forms[word[0].lower()].replace(f"{name}'s", "their").replace(name, "they"),
        named,
    )
