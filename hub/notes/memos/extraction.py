"""Follows a conversation, and keeps the sentences that still stand at its end."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from agent_sdk.models import Message
from hub.formats.messages import spoken
from hub.memory.statements.authorship import own_texts
from hub.memory.statements.recording import classified
from hub.memory.statements.unstored import UnstoredStatements
from hub.notes.memos import cues
from hub.notes.memos.kinds import Kind, plan_in, prose_sentences, sorted_in
from hub.text.redaction import redact
from vaults.index.terms import content_terms
from vaults.sessions.events import Origin
from vaults.statements import Statement

_PASTED = 1500
_COMPARED = 32  # The newest entries with a term that a sentence is held against, to stay linear.
_STEM = 5  # Snowball leaves "migration" and "migrated" apart, and Russian verbs too.
_FRAMES = (cues.DECISION, cues.CHOICE, cues.TASK, cues.CORRECTION, cues.NEGATION)
_FRAMING = re.compile(
    "|".join(cue.pattern for cue in _FRAMES)
    + r"|\b(?:ok|okay|needs?|use|using|done|finished|надо|нужно|использовать|готов[оаы]?)\b",
    re.IGNORECASE,
)
_QUANTITY = re.compile(
    r"\d|monda|tuesd|wedne|thurs|frida|satur|sunda|понед|вторн|сред$|четве|пятни|суббо|воскр"
)


@dataclass(frozen=True, eq=False)
class Entry:
    """One line of a memo."""

    kind: Kind
    text: str
    weight: float
    source: int
    """The number under which its message was given."""
    statement: int = 0
    """Its number, if it is the user's own."""

    @cached_property
    def terms(self) -> frozenset[str]:
        return subject_terms(self.text)

    @cached_property
    def step(self) -> str | None:
        """Its number in a plan, such as "T4" or "step 2"."""
        found = cues.STEP.search(self.text)
        return found[0].casefold() if found else None

    @cached_property
    def purpose(self) -> frozenset[str]:
        """What a decision is for: "the queue" in "use Redis for the queue"."""
        found = cues.PURPOSE.search(self.text)
        clause = self.text[found.end() :] if found else ""
        return subject_terms(re.split(r"[,;—]| instead | because | вместо ", clause)[0])


def subject_terms(text: str) -> frozenset[str]:
    return frozenset(term[:_STEM] for term in content_terms(_FRAMING.sub(" ", text).lower()))


def extract(
    messages: Iterable[tuple[int, Message, Origin]], *, strict: bool
) -> dict[Entry, list[Statement]]:
    """Gives a memo's items in the order they were last said, each with its later changes."""
    standing, statements = _Standing(), UnstoredStatements()
    plan: list[Entry] = []
    request = cause = None
    is_confided = False
    for source, message, origin in messages:
        request = source if origin == "user" else request
        texts = [spoken(message)] if origin == "assistant" else own_texts(message, origin, cause)
        sentences = [sentence for text in texts for sentence in prose_sentences(text, strict)]
        labels = {} if origin == "assistant" else classified(sentences, ends=len(sentences))
        cause = message if origin == "assistant" else cause
        if origin == "user":
            is_confided = any(label.act == "confidence" for label in labels.values())
        if is_confided or message.get("confided"):
            continue
        # The user's word outweighs the model's, and what was typed outweighs what was pasted.
        weight = 0.5 if origin == "assistant" else 1 if sum(map(len, texts)) < _PASTED else 0.4
        for sentence in sentences:
            kind, text = sorted_in(sentence, label := labels.get(sentence))
            number = statements.add(source, sentence, label).number if label else 0
            if kind == "done":
                standing.close_tasks(text, request)
            elif kind:
                standing.add(Entry(kind, text, weight, source, number))
        if (steps := plan_in(message)) is not None:
            clean = filter(None, (redact(step, strict=strict) for step in steps))
            plan = [Entry("task", " ".join(step.split()), 1, source) for step in clean]
    followers = statements.followers()
    return {entry: followers.of(entry.statement) for entry in [*standing.entries.values(), *plan]}


class _Standing:
    """The entries that nothing has overruled so far."""

    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self._having: dict[tuple[Kind, str], deque[Entry]] = defaultdict(
            lambda: deque(maxlen=_COMPARED)
        )
        self._steps: dict[str, list[Entry]] = defaultdict(list)
        self._last_decision: Entry | None = None

    def add(self, entry: Entry) -> None:
        if entry.kind == "decision":
            rivals = (old for old, _ in self._sharing("decision", entry.terms))
            overruled = [old for old in rivals if _overrules(entry, old)]
            last, self._last_decision = self._last_decision, entry
            if last and not overruled and _takes_back(entry, last):
                overruled = [last]
            for old in overruled:
                self._drop(old)
        self._drop(entry)
        self.entries[_key(entry)] = entry
        if entry.kind == "task" and entry.step:
            self._steps[entry.step].append(entry)
        for term in entry.terms:
            self._having[entry.kind, term].append(entry)

    def close_tasks(self, text: str, request: int | None) -> None:
        """Closes the tasks that a report covers best. An answer to a `request` needs less."""
        if steps := {found[0].casefold() for found in cues.STEP.finditer(text)}:
            for task in (task for step in steps for task in self._steps.pop(step, [])):
                self._drop(task)
        report = subject_terms(text)
        covered = {
            task: n / len(task.terms)
            for task, n in self._sharing("task", report)
            if not (steps and task.step)
        }
        best = max(covered.values(), default=0)
        for task, share in covered.items():
            enough = min(2 if task.source == request else max(2, len(report) / 2), len(report))
            says_otherwise = share < 1 and report - task.terms and len(report) <= len(task.terms)
            if says_otherwise and task.source != request:  # As "staging" for "production".
                continue
            if share == best and (share > 0.5 or len(task.terms & report) >= enough):
                self._drop(task)

    def _sharing(self, kind: Kind, terms: frozenset[str]) -> Iterator[tuple[Entry, int]]:
        shared = Counter(entry for term in terms for entry in self._having.get((kind, term), ()))
        return ((e, n) for e, n in shared.items() if self.entries.get(_key(e)) is e)

    def _drop(self, entry: Entry) -> None:
        self.entries.pop(_key(entry), None)


def _key(entry: Entry) -> str:
    return entry.text.casefold().rstrip(".!")


def _overrules(new: Entry, old: Entry) -> bool:
    """In doubt both stay: a reader can settle a conflict, but cannot miss what was dropped."""
    if new.purpose and old.purpose:
        ours, theirs = new.terms - new.purpose, old.terms - old.purpose
        return new.purpose == old.purpose and (len(ours) == len(theirs) or bool(ours & theirs))
    rejected = subject_terms(" ".join(found["what"] for found in cues.REJECTED.finditer(new.text)))
    if cues.CORRECTION.search(new.text) and rejected & (old.terms - old.purpose):
        return True
    gained, lost = new.terms - old.terms, old.terms - new.terms
    if bool(cues.NEGATION.search(new.text)) != bool(cues.NEGATION.search(old.text)):
        return not (gained and lost)
    if not (0 < len(gained) <= 2 and 0 < len(lost) <= 2):
        return not lost
    other_amount = all(map(_QUANTITY.match, gained | lost)) and not cues.ADDITIVE.search(new.text)
    return other_amount or bool(cues.CORRECTION.search(new.text))


def _takes_back(new: Entry, last: Entry) -> bool:
    """As in "Actually, let's go with MySQL", which names nothing but the new choice."""
    names_no_other = not new.purpose and not cues.REJECTED.search(new.text)
    return bool(cues.CORRECTION.search(new.text)) and names_no_other and len(new.terms) <= 2
