"""The views of other agents' vaults that a coordinator is given."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from agent_sdk import models
from agent_sdk.errors import HubError
from hub import fitted
from hub.directory import Directory
from hub.directory.access import Caller
from hub.directory.agents import Agent
from hub.errors import translated
from hub.operations.sessions import session_infos
from hub.search.hits import hits_of
from hub.search.ranking import Match
from hub.search.searcher import Searcher
from hub.search.tree.labels import telling_words
from hub.text.redaction import redact, redacted
from vaults.errors import VaultError
from vaults.index.filters import Filter
from vaults.pool import VaultPool
from vaults.scope import Scope
from vaults.vault import Vault

_SUBJECTS, _RECENT, _SESSIONS, _EVIDENCE = 8, 5, 3, 3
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
        try:
            with translated(), self._pool.borrow(agent.name) as whole, whole.db.snapshot():
                vault = whole.within(self._scope)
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
    """Goes by closeness, since a search's own scores compare only within one vault."""

    def weight(match: Match) -> float:
        return match.closeness * (1 if match.crystal else fitted.EVENT_EVIDENCE)

    evident = (match for match in matches if match.closeness >= fitted.EVIDENT)
    best = sorted(evident, key=weight, reverse=True)[:_EVIDENCE]
    score = sum(weight(match) / 2**n for n, match in enumerate(best))
    return {"score": round(score, 3), "evidence": hits_of(pool, vault, best)}
