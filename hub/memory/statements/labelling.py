"""Has the built-in model read each sentence once it is embedded, and revises what words suggested.

A statement is first labelled by its words, in the transaction that stores it. So a rule in a
language that only the model knows becomes one a moment later.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from agent_sdk.errors import Unavailable
from hub.index.embedding_model import EmbeddingModel
from hub.jobs.job import JobFailed
from hub.memory import rules
from hub.memory.labels import RULE_KINDS, Label, Labeller
from hub.memory.statements import changes
from hub.memory.statements.reading import labelled
from hub.memory.statements.recording import link_by_words
from vaults.index.vectors import stack
from vaults.statements import Statement
from vaults.vault import Vault

_BATCH = 256


@dataclass(frozen=True)
class Labelling:
    """The background work on sentences that have their vectors: labels, and then links."""

    _labeller: Labeller
    _model: EmbeddingModel
    _built_in: Callable[[], EmbeddingModel]
    """For a hub that searches with another model."""

    def step(self, vault: Vault) -> bool:
        """Says whether there may be more."""
        if waiting := vault.vectors.unlabelled(_BATCH):
            labels = self._labels(waiting)
            of_statements = {n: labels[id] for id, n, _, _ in waiting if n and id in labels}
            with vault.db.transaction(durable=False):
                for old in vault.statements.numbered(of_statements):
                    _revise(vault, old, of_statements[old.number])
                tells = {id: label.tells for id, label in labels.items()}
                vault.vectors.mark_labelled({id: tells.get(id) for id, *_ in waiting})
        return changes.link_a_batch(vault, self._model.ready()) or len(waiting) == _BATCH

    def _labels(self, waiting: list[tuple[int, int | None, str, bytes]]) -> dict[int, Label]:
        """Gives labels by passage id. Beside another model, only the user's sentences get any."""
        if self._model.is_built_in:
            texts, vectors = (
                {id: text for id, _, text, _ in waiting},
                stack([w[3] for w in waiting]),
            )
            return dict(zip(texts, self._labeller.label([*texts.values()], vectors), strict=True))
        if texts := {id: text for id, statement, text, _ in waiting if statement}:
            with suppress(Unavailable, JobFailed):  # Then their words have the last say.
                vectors = self._built_in().embed_passages(said := [*texts.values()])
                return dict(zip(texts, self._labeller.label(said, vectors), strict=True))
        return {}


def _revise(whole: Vault, old: Statement, label: Label) -> None:
    stream = whole.streams.with_id(old.stream)
    vault = whole.within(stream.scope)
    new = replace(labelled(vault, stream, old, label), tells=label.tells)
    vault.statements.revise(new, label.vital)
    if new.kind == old.kind:
        return
    link_by_words(vault, new)
    session = vault.session(stream.name, create=False)
    number = session.rules.made_of(old)
    if new.kind in RULE_KINDS and (number or not session.rules.has(old)):
        if session.window.has_shown(old.position):
            rules.add(session, new)
    elif number:
        session.rules.annul(number)
