"""The views of other agents' vaults that a coordinator is given."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from agent_sdk import models
from agent_sdk.errors import HubError
from hub.directory import Directory
from hub.directory.access import Caller
from hub.errors import translated
from hub.index.tree.labels import telling_words
from hub.memory.labels import by_words
from hub.operations.sessions import session_infos
from hub.retrieval.hits import hits_of
from hub.retrieval.ranker import Match
from hub.retrieval.searcher import Searcher
from hub.text.redaction import redact, redacted
from hub.text.sentences import is_question
from vaults.directory.agents import Agent
from vaults.errors import VaultError
from vaults.index.filters import Filter
from vaults.pool import VaultPool
from vaults.scope import Scope
from vaults.text import shorten
from vaults.vault import Vault

_SUBJECTS, _RECENT, _SESSIONS, _EVIDENCE = 8, 5, 3, 3
_HEARSAY = 0.25  # The ranker favours the user: it scores their words up to twice as high.
_TASK = 160
_SAMPLED = 200
_SCRATCHPAD = 2000


@dataclass(frozen=True)
class Inspector:
    """Looks into agents' vaults for one caller, and records that it did."""

    _directory: Directory
    _pool: VaultPool
    _caller: Caller
    _scope: Scope
    _searcher_of: Callable[[Vault], Searcher]

    def views(self, agents: list[Agent], query: str | None) -> list[models.VaultView]:
        audit = self._directory.audit.within(self._scope)
        with self._directory.db.transaction():
            for agent in (agent for agent in agents if not self._caller.owns(agent.name)):
                audit.record(self._caller.name, "inspect", agent.name, query or "")
        return [self._view(agent, query, is_alone=len(agents) == 1) for agent in agents]

    def _view(self, agent: Agent, query: str | None, *, is_alone: bool) -> models.VaultView:
        fields: dict[str, object] = {"name": agent.name, "role": agent.role}
        fields["personal"] = agent.personal
        tasks = self._directory.delegations.open_for(agent.name)
        own = (task for task in tasks if task.user == self._scope.user)
        fields["tasks"] = [f"{task.id}: {shorten(task.task, _TASK)}" for task in own]
        fields["open_tasks"] = len(tasks)
        try:
            with translated(), self._pool.borrow(agent.name) as whole, whole.db.snapshot():
                vault = whole.within(
                    replace(self._scope, is_outside=self._caller.inspects(agent.name))
                )
                fields["has_other_users"] = (
                    vault.scope.user == "" and whole.people.has_named_users()
                )
                if query:
                    matches = self._searcher_of(vault).search(query, Filter())
                    fields |= _evidence(self._pool, vault, matches)
                if not query or fields["evidence"] or is_alone:
                    fields |= _overview(vault)
        except HubError as error:
            fields["problem"] = str(error)
        view = models.VaultView.model_validate(fields)
        return redacted(view) if self._caller.inspects(agent.name) else view


def _overview(vault: Vault) -> dict[str, object]:
    crystals = vault.crystals.newest(_SAMPLED)
    declared = Counter(word for c in crystals for word in (c.topic, *c.keywords) if word)
    summaries = "\n".join(redact(crystal.summary, strict=True) for crystal in crystals)
    subjects = [word for word, _ in declared.most_common(_SUBJECTS)]
    subjects += telling_words(vault.keywords, summaries, _SUBJECTS)
    try:
        scratchpad = vault.scratchpad.read()
    except VaultError as error:
        scratchpad = str(error)
    if (more := len(scratchpad) - _SCRATCHPAD) > 0:
        scratchpad = f"{scratchpad[:_SCRATCHPAD]}\n[{more} more characters]"
    return {
        "crystals": vault.crystals.count(),
        "subjects": list({word.casefold(): word for word in subjects}.values())[:_SUBJECTS],
        "recent": crystals[:_RECENT],
        "scratchpad": scratchpad,
        "sessions": session_infos(vault, _SESSIONS),
    }


def _evidence(pool: VaultPool, vault: Vault, matches: list[Match]) -> dict[str, object]:
    """Each further hit counts half as much as the one before."""
    knowing = (match for match in matches if match.reaches("companion") and _knowledge(match))
    best = sorted(knowing, key=lambda match: -_knowledge(match))[:_EVIDENCE]
    score = sum(_knowledge(match) / 2**n for n, match in enumerate(best))
    return {"score": round(score, 3), "evidence": hits_of(pool, vault, best)}


def _knowledge(match: Match) -> float:
    """What an agent did, found or wrote down counts in full, and what it was told for less.

    Being asked is no knowledge, and neither is saying that it does not know.
    """
    text = match.pieces[0][1].text
    if not match.crystal and (is_question(text) or by_words(text).act == "shrug"):
        return 0
    return match.score * (_HEARSAY if match.passage.speaker == "user" else 1)
