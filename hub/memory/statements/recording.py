"""Stores the statements of new events, each with its kind and its links."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from heapq import nlargest

from agent_sdk.models import Message
from hub.formats.messages import identity, parts, prose, readable, weigh
from hub.memory import origins
from hub.memory.labels import Label, by_words, shipped
from hub.memory.statements import linking
from hub.memory.statements.authorship import own_sentences
from hub.memory.statements.reading import NEVER, labelled
from hub.memory.statements.repetition import without_repeated
from hub.memory.statements.subjects import subject_of
from hub.memory.withholding import keep_out
from hub.text.sentences import is_question
from vaults.index.keywords import as_indexed
from vaults.index.passages import split
from vaults.pacing import paced, remembered
from vaults.sessions.events import Event, Origin
from vaults.sessions.stream import Stream
from vaults.statements import Statement
from vaults.vault import Vault

_ENDS = 25  # Of a longer message, the middle is kept only where it is more than a remark.
_TYPED = (
    30  # A message with more sentences is a plan or a brief, most of whose rules are for its task.
)
_OF_A_BRIEF = 0.9  # How likely a rule of such a message has to be to last.


MOST_STATEMENTS = 200
"""Of one message. If it has more rules than that, those that are most like rules are kept."""
_LONG = 20_000  # Characters, from which a message is worth reading before the vault is locked.


def classified(sentences: list[str], ends: int = _ENDS) -> dict[str, Label]:
    """The statements that one message's own sentences make, as their words alone suggest."""
    middle = set(sentences[ends:-ends]) - {*sentences[:ends], *sentences[-ends:]}
    said = zip(sentences, _labels(tuple(sentences)), strict=True)
    return {text: label for text, label in said if label.kind != "none" or text not in middle}


@remembered
def _labels(sentences: tuple[str, ...]) -> list[Label]:
    return list(map(by_words, sentences)) if len(sentences) < _TYPED else shipped().label(sentences)


def read_ahead(messages: Iterable[Message], stream: Stream) -> list[str]:
    """Does the slow work on long messages that are new. Says if any has too many statements."""
    problems = []
    long = [message for message in messages if sum(len(p.text) for p in parts(message)) > _LONG]
    known = set(stream.digests()) if long else set()
    for message in (message for message in long if identity(message) not in known):
        weigh(message)
        deque(map(as_indexed, paced(split(readable(message)))), maxlen=0)
        own = own_sentences(message, origins.origin_of(message, None), None)
        if (count := len(classified(own))) > MOST_STATEMENTS:
            problems.append(
                f"A message has {count:,} rules and changes, of which {MOST_STATEMENTS} are kept "
                "as such. All of it is stored, and search finds the rest."
            )
    return problems


def _strongest(said: dict[str, Label]) -> dict[str, Label]:
    texts = list(said)
    ends = {*texts[:_ENDS], *texts[-_ENDS:]}
    kept = set(nlargest(MOST_STATEMENTS, texts, lambda text: (text in ends, said[text].score)))
    return {text: label for text, label in said.items() if text in kept}


def record(vault: Vault, stream: Stream, events: Iterable[Event]) -> None:
    """An event that has come back from an abandoned branch has its statements already."""
    events = list(events)
    for event in (event for event in events if event.origin == "tool" or event.speaker == "user"):
        origin: Origin = "tool" if event.origin == "tool" else "user"
        cause = _cause_of(stream, event)
        own = own_sentences(event.body, origin, cause)
        if not own or vault.statements.of_events([event.number]):
            continue
        own = without_repeated(vault, event, own)
        # Where a harness answers the model, a long answer is its complaint more often than not.
        is_harness = len(own) > 2 and stream.is_run_by_a_harness(event.position)
        place = event.number, event.stream, event.position, event.time
        blank = Statement(0, "", "none", 0, *place, "", event.utc_offset, stream.scope.project)
        for text, label in _strongest(classified(own)).items():
            is_in_a_brief = len(own) > _TYPED
            is_never = is_harness or (is_in_a_brief and not _is_in_prose(text, event))
            bar = NEVER if is_never else _OF_A_BRIEF * is_in_a_brief
            new = labelled(vault, stream, replace(blank, text=text, bar=bar), label)
            link_by_words(vault, vault.statements.add(new, subject_of(text)))
    if events:
        keep_out(vault, stream, events, is_fresh=True)


def _is_in_prose(text: str, event: Event) -> bool:
    """A brief lists its rules, each on a line. A person who writes at length has paragraphs."""
    whole = prose(event.body)
    if (start := whole.find(text)) < 0:
        return False
    return whole[start - 2 : start - 1] in ".!?。" or whole[start + len(text) :][:1] == " "


def link_by_words(vault: Vault, new: Statement) -> None:
    store = vault.statements
    if new.kind == "none" and is_question(new.text):
        return  # A question settles nothing.
    having = store.having(subject_of(new.text), but=new.number)
    known = store.numbered({number for numbers in having.values() for number in numbers})
    links = linking.by_words(new, having, {old.number: old for old in known})
    recent = store.before(new, linking.RECENT)
    links += linking.by_figures(new, recent)
    holds = store.open_holds(new.stream) if new.kind == "release" else []
    holds = [hold for hold in holds if hold.precedes(new)]
    store.link([*links, *linking.by_sequence(new, recent, holds, is_linked=bool(links))])


def _cause_of(stream: Stream, event: Event) -> Message | None:
    cause = None if event.origin == "record" else stream.last_from("assistant", event.position)
    return cause.body if cause else None
