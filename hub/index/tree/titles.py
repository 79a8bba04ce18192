"""What a person finds a topic by: its title, its conversations, and an address that lasts."""

import re
from collections import Counter
from collections.abc import Iterator

from agent_sdk.models import Excerpt
from hub.index.tree.labels import VisibleTree
from hub.text.redaction import redact
from hub.text.sentences import sentences
from vaults.errors import Missing
from vaults.index.filters import Filter
from vaults.index.pieces import Passage
from vaults.index.terms import content_terms
from vaults.index.tree import ROOT
from vaults.index.vectors import stack, unit
from vaults.sessions.streams import plain_name
from vaults.text import shorten
from vaults.vault import Vault

_SAMPLED, _LONGEST, _TELLING = 192, 90, 3
_CONVERSATIONS, _PARTS = 32, 4
_AHEAD = {"user": 0.2, "assistant": 0.0}  # In cosine. Documents and records stand between.
_ANCHOR = re.compile(r"(\d{1,15})-(\d{1,2})")
_LEAF = 99


def title_of(seen: VisibleTree, node: int, conversations: list[Excerpt]) -> str:
    """A branch is on many subjects, so no one sentence can stand for it."""
    if parts := list(dict.fromkeys(seen.labels[part] for part in visible_children(seen, node))):
        return " · ".join(parts[:_PARTS]) + " …" * (len(parts) > _PARTS)
    return conversations[0].text if conversations else seen.labels[node]


def visible_children(seen: VisibleTree, node: int) -> list[int]:
    """Those that have anything for this user, the largest first."""
    sizes = seen.sizes
    return sorted(filter(sizes.__getitem__, seen.tree.children[node]), key=lambda n: -sizes[n])


def conversations_in(vault: Vault, seen: VisibleTree, node: int) -> list[Excerpt]:
    """Gives one sentence for each, the most central first. None is given twice.

    They are read when asked for, so that they quote nothing that has been withheld since.
    """
    ids = list(_passages(seen, node))
    filter = vault.passages.narrowed(Filter("event"), vault.scope)
    sample = [
        p for p in vault.pieces.passages(ids[:: len(ids) // _SAMPLED + 1], filter) if p.vector
    ]
    events = vault.streams.numbered(passage.source for passage in sample)
    withheld = vault.streams.withheld(events)
    vectors = stack([passage.vector or b"" for passage in sample])
    ranked = []
    for passage, cosine in zip(sample, vectors @ unit(vectors.sum(axis=0)), strict=True):
        event = events.get(passage.source)
        if event and event.speaker not in ("tool", "system") and event.number not in withheld:
            ranked.append((cosine + _AHEAD.get(event.speaker, 0.1), passage))
    shared = Counter(term for passage in sample for term in set(passage.terms.split()))
    found: dict[int | None, Excerpt] = {}
    for _, passage in sorted(ranked, key=lambda pair: -pair[0]):
        is_wanted = passage.stream not in found and len(found) < _CONVERSATIONS
        if is_wanted and (sentence := _best_sentence(passage, shared)):
            found[passage.stream] = excerpt(vault, passage, shorten(redact(sentence), _LONGEST))
    return list({one.text: one for one in found.values()}.values())


def excerpt(vault: Vault, passage: Passage, text: str) -> Excerpt:
    stream = vault.streams.with_id(passage.stream or 0)
    fields = {"id": f"evt-{passage.source}", "stream": plain_name(stream.name), "text": text}
    return Excerpt.model_validate(fields | {"user": stream.scope.user})


def anchor_of(seen: VisibleTree, node: int) -> str:
    """One of its passages and its depth, which find the like of it in any later tree."""
    if node == ROOT:
        return ""
    depth = len(list(seen.tree.lineage(node))) if seen.tree.children[node] else _LEAF
    while children := seen.tree.children[node]:
        node = max(children, key=seen.sizes.__getitem__)
    return f"{min(seen.tree.passages[node], default=0)}-{depth}"


def node_at(seen: VisibleTree, anchor: str) -> int:
    found = _ANCHOR.fullmatch(anchor)
    if not (found and (leaf := seen.tree.leaf_of.get(int(found[1])))):
        raise Missing("That topic is gone, or is being indexed again. Start from the root.")
    return [ROOT, *reversed(list(seen.tree.lineage(leaf)))][: int(found[2]) + 1][-1]


def _passages(seen: VisibleTree, node: int) -> Iterator[int]:
    pending = [node]
    while pending:
        pending += filter(seen.sizes.__getitem__, seen.tree.children[node := pending.pop()])
        yield from seen.tree.passages[node]


def _best_sentence(passage: Passage, topic: Counter[str]) -> str:
    """The one whose words most of the topic's passages have."""
    said = {text: content_terms(text) for text in sentences(passage.text)}
    scores = {
        text: sum(topic[term] for term in terms) / len(terms) ** 0.5
        for text, terms in said.items()
        if len(terms) >= _TELLING
    }
    return max(scores, key=scores.__getitem__, default="")
