"""Stores the statements of new events, each with its kind and its links."""

from collections.abc import Iterable

from hub.formats.messages import spoken
from hub.memory.statements import linking
from hub.memory.statements.authorship import own_sentences
from hub.memory.statements.classifier import Verdict, shipped
from hub.memory.statements.outcomes import closing_question
from hub.memory.statements.subjects import subject_of
from vaults.sessions.events import Event, Origin
from vaults.sessions.stream import Stream
from vaults.statements import Statement
from vaults.vault import Vault

_ENDS = 25  # Of a longer message, the middle is kept only where it is more than a remark.
_TYPED = 30  # A message with more sentences is a plan or a brief, whose rules are for its task.


def classified(sentences: list[str], ends: int = _ENDS) -> dict[str, Verdict]:
    """The statements that one message's own sentences make."""
    found = {}
    for n, text in enumerate(sentences):
        verdict = shipped().classify(text)
        if verdict.kind == "lasting" and len(sentences) > _TYPED:
            verdict = Verdict("task", verdict.score)
        if verdict.kind != "none" or not ends <= n < len(sentences) - ends:
            found[text] = verdict
    return found


def record(vault: Vault, stream: Stream, events: Iterable[Event]) -> None:
    """An event that has come back from an abandoned branch has its statements already."""
    for event in (event for event in events if event.origin == "tool" or event.speaker == "user"):
        origin: Origin = "tool" if event.origin == "tool" else "user"
        is_record = event.origin == "record"
        cause = None if is_record else stream.last_from("assistant", before=event.position)
        said = classified(own_sentences(event.body, origin, cause.body if cause else None))
        if said and not vault.statements.of_events([event.number]):
            recent = vault.statements.of_stream(stream.id, linking.RECENT)
            for text, verdict in said.items():
                reply = spoken(cause.body) if cause and verdict.kind == "release" else ""
                asked = closing_question(reply)
                recent.append(_add(vault, event, text, verdict, asked, recent[-linking.RECENT :]))


def _add(
    vault: Vault, event: Event, text: str, verdict: Verdict, asked: str, recent: list[Statement]
) -> Statement:
    store, terms = vault.statements, subject_of(text)
    having = store.having(terms)
    number = store.add(event.number, text, verdict.kind, verdict.score, asked, terms)
    *known, new = store.numbered({number, *(n for numbers in having.values() for n in numbers)})
    links = linking.by_words(new, having, {old.number: old for old in known})
    holds = store.open_holds(event.stream) if new.kind == "release" else []
    store.link([*links, *linking.by_sequence(new, recent, holds, is_linked=bool(links))])
    return new
