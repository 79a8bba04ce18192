"""What a coordinator sees: who knows what. It reads every vault, and writes to none."""

from collections import Counter

from agent_sdk import models
from agent_sdk.errors import HubError
from hub.access import Access
from hub.agents import Agent
from hub.context.rebirth import age, line
from hub.errors import translated
from hub.operations.hits import hits_of, say_hit
from hub.operations.operation import HubCall, Tag, operation
from hub.operations.sessions import session_infos
from hub.redaction import redact, redacted
from hub.requests import Id, Limit, Offset, Question, Request
from hub.retrieval import Retrieval
from vaults.errors import VaultError
from vaults.search.filters import Filter
from vaults.search.labels import telling_words
from vaults.search.ranking import Match
from vaults.shelf import Shelf
from vaults.text import counted, shorten
from vaults.vault import Vault

_SUBJECTS, _RECENT, _SESSIONS, _EVIDENCE = 8, 5, 3, 3
_SAMPLED = 200
_EVIDENT = 0.4
_OVERHEARD = 0.8  # An event is weaker evidence than a crystal, which was saved on purpose.
_SCRATCHPAD = 2000


class Inspect(Request):
    name: Id
    query: Question | None = None
    """A subject to look for in that vault."""


class Survey(Request):
    query: Question | None = None
    """A subject. The agents that know most about it come first."""
    limit: Limit = 50
    offset: Offset = 0


@operation(
    "GET /v1/vaults/{name}",
    Access.COORDINATOR,
    tag=Tag('<hub_vault name="" query=""/>', "query", reads=True),
)
def hub_vault(call: HubCall, request: Inspect) -> models.VaultView:
    """Shows one agent's subjects, recent crystals, scratchpad and activity."""
    agent = call.runtime.agents.get(request.name)
    return _views(call, [agent], request.query)[0]


@operation(
    "GET /v1/vaults", Access.COORDINATOR, tag=Tag('<hub_vaults query=""/>', "query", reads=True)
)
def hub_vaults(call: HubCall, request: Survey) -> models.VaultViews:
    """Lists all vaults or, with a query, the agents that know most about it, with evidence."""
    finished = call.runtime.agents.delegations.finished_children()
    agents = [agent for agent in call.runtime.agents.all() if agent.name not in finished]
    page = slice(request.offset, request.offset + request.limit)
    if not request.query:
        return models.VaultViews(vaults=_views(call, agents[page], None), total=len(agents))
    knowing = [
        view for view in _views(call, agents, request.query) if view.evidence or view.problem
    ]
    knowing.sort(key=lambda view: -(view.score or 0))
    return models.VaultViews(vaults=knowing[page], total=len(knowing), query=request.query)


@hub_vault.wording
def _say_vault(view: models.VaultView) -> str:
    sections = {
        "Evidence": [_say_evidence(hit) for hit in view.evidence]
        or ([] if view.score is None else ["None."]),
        "Recent crystals": list(map(line, view.recent)),
        "Scratchpad": [view.scratchpad] if view.scratchpad else [],
        "Sessions": [
            f"{s.name}: {counted(s.messages, 'message')}, window {s.tokens} of {s.budget} tokens, "
            f"{age(s.updated.timestamp())}"
            for s in view.sessions
        ],
    }
    blocks = ("\n".join([f"{title}:", *lines]) for title, lines in sections.items() if lines)
    return "\n".join([_say_headline(view), *blocks])


@hub_vaults.wording
def _say_vaults(views: models.VaultViews) -> str:
    lines = []
    for view in views.vaults:
        lines += [_say_headline(view), *(f"  {_say_evidence(hit)}" for hit in view.evidence)]
    if len(views.vaults) < views.total:
        lines.append(f"These are {len(views.vaults)} of {views.total}. Use offset for others.")
    return "\n".join(lines) or "No vault knows about that."


def _say_headline(view: models.VaultView) -> str:
    if view.problem:
        return f"{view.name} ({view.role}): {view.problem}"
    facts = [counted(view.crystals, "crystal")]
    if view.score is not None:
        facts.insert(0, f"score {view.score:.2f}")
    if view.sessions:
        latest = view.sessions[0]
        load = f", window {latest.tokens / latest.budget:.0%} full" if latest.budget else ""
        facts.append(f"active {age(latest.updated.timestamp())}{load}")
    if view.subjects:
        facts.append(f"subjects: {', '.join(view.subjects)}")
    return f"{view.name} ({view.role}): {'; '.join(facts)}"


def _say_evidence(hit: models.Hit) -> str:
    return shorten(say_hit(hit), 240)


def _views(call: HubCall, agents: list[Agent], query: str | None) -> list[models.VaultView]:
    runtime, views = call.runtime, []
    retrieval: Retrieval | None = None
    with runtime.agents.db.transaction():
        for agent in agents:
            if not call.caller.owns(agent.name):
                runtime.agents.audit.record(call.caller.name, "inspect", agent.name, query or "")
    for agent in agents:
        fields: dict[str, object] = {"name": agent.name, "role": agent.role}
        try:
            with translated(), runtime.shelf.borrow(agent.name) as vault, vault.db.snapshot():
                if query:
                    retrieval = Retrieval(runtime, vault, retrieval)
                    fields |= _evidence(runtime.shelf, vault, retrieval.search(query, Filter()))
                if not query or fields["evidence"] or len(agents) == 1:
                    fields |= _overview(vault)
        except HubError as error:
            fields["problem"] = str(error)
        view = models.VaultView.model_validate(fields)
        views.append(redacted(view) if call.caller.inspects(agent.name) else view)
    return views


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
    more = len(scratchpad) - _SCRATCHPAD
    return {
        "crystals": vault.crystals.count(),
        "subjects": list({word.casefold(): word for word in subjects}.values())[:_SUBJECTS],
        "recent": crystals[:_RECENT],
        "scratchpad": scratchpad[:_SCRATCHPAD]
        + (f"\n[{more} more characters]" if more > 0 else ""),
        "sessions": session_infos(vault, _SESSIONS),
    }


def _evidence(shelf: Shelf, vault: Vault, matches: list[Match]) -> dict[str, object]:
    """Goes by closeness, since a search's own scores compare only within one vault."""

    def weight(match: Match) -> float:
        return match.closeness * (1 if match.crystal else _OVERHEARD)

    evident = (match for match in matches if match.closeness >= _EVIDENT)
    best = sorted(evident, key=weight, reverse=True)[:_EVIDENCE]
    score = sum(weight(match) / 2**n for n, match in enumerate(best))
    return {"score": round(score, 3), "evidence": hits_of(shelf, vault, best)}
