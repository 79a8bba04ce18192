"""What a label makes of a statement, given where and when it was said."""

import re
from dataclasses import replace

from hub.formats.messages import prose, spoken
from hub.memory.labels import LEAST_STANDING, RULE_KINDS, Label
from hub.memory.statements.outcomes import closing_question
from hub.text.periods import end_in
from hub.text.sentences import QUOTATION
from vaults.index.filters import Filter
from vaults.index.terms import content_terms
from vaults.sessions.stream import Stream
from vaults.statements import Frame, Kind, Statement
from vaults.vault import Vault

NEVER = 2.0
"""The bar of a statement that gives nothing to later sessions."""

_SUSPECTS = 20
_HAS_CONTENT = re.compile(
    r"[,:，：、](?:\W*\w+\W){3}|[，：、].{6}"
)  # As in "Between us, the deal is off."


def labelled(vault: Vault, stream: Stream, one: Statement, label: Label) -> Statement:
    """Once a model has read a statement its kind stays, so no rule goes with a new embedder."""
    if label.act == "reporting" and _opens_a_quotation(stream, one):
        label = replace(label, act="plain")  # The quotation has been left out, and has ended.
    if one.act == "confidence":
        label = replace(label, act=one.act)  # Its turn stays marked, whatever a model reads in it.
    frames: dict[str, Frame] = {"fiction": "fiction", "reporting": "reported", "reality": ""}
    frame = frames[label.act] if label.act in frames else vault.statements.frame_of(one)
    if one.tells is None:
        one = replace(one, kind=_kind_of(label, one.bar, frame), score=label.score)
    if label.act == "confidence":
        confide(stream, one.position, one.text)
    is_temporary = label.reach == "temporary"
    is_passing = frame or is_temporary or one.bar == NEVER
    is_standing = not is_passing and label.act == "plain"
    cause = stream.last_from("assistant", one.position) if one.kind == "release" else None
    said = vault.scope.moment(one.time, one.utc_offset)
    return replace(
        one,
        # A go-ahead may be no more than an answer to the model's question before it.
        asked=closing_question(spoken(cause.body)) if cause and cause.origin != "record" else "",
        change=label.change,
        standing=label.standing * (is_standing and label.standing >= LEAST_STANDING),
        of_work=label.of_work,
        topic=label.topic,
        act=label.act,
        frame=frame,
        reach=label.reach,
        ends=end_in(one.text, said) if is_temporary and one.kind in RULE_KINDS else None,
        refutes=_refuted(vault, stream, one) if label.act == "refutation" else None,
    )


def confide(stream: Stream, position: int, text: str) -> None:
    """A message that says only "Keep that to yourself" is about the turn before it."""
    stream.confide(position)
    is_alone = any(prose(event.body).strip() == text for event in stream.events(position - 1, 1))
    is_bare = is_alone and not _HAS_CONTENT.search(text)
    if is_bare and (before := stream.last_from("user", position)):
        stream.confide(before.position)


def _opens_a_quotation(stream: Stream, one: Statement) -> bool:
    said = (
        prose(event.body).partition(one.text)[2] for event in stream.events(one.position - 1, 1)
    )
    return any(QUOTATION.match(rest.lstrip()) for rest in said)


def _kind_of(label: Label, bar: float, frame: Frame) -> Kind:
    if label.kind in RULE_KINDS and (frame == "reported" or label.act == "plea"):
        return "none"
    return "task" if label.kind == "lasting" and (frame or label.lasts < bar) else label.kind


def _refuted(vault: Vault, stream: Stream, one: Statement) -> int | None:
    """The reply just before it, unless an earlier one has more of its words."""
    wanted, filter = content_terms(one.text), vault.passages.narrowed(Filter("event"), vault.scope)
    ids = vault.keywords.matching("event", wanted, filter, _SUSPECTS)
    shared = {
        passage.source: float(sum(f" {term} " in passage.terms for term in wanted))
        for passage in vault.pieces.passages(ids, filter)
        if passage.speaker == "assistant" and passage.time <= one.time
    }
    if last := stream.last_from("assistant", one.position):
        shared[last.number] = shared.get(last.number, 0) + 2.5
    best = max(shared, key=lambda reply: (shared[reply], reply), default=None)
    return best if best and shared[best] >= 2 else None
