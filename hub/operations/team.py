"""What a coordinator sees: who knows what. It reads every vault, and writes to none."""

from agent_sdk import models
from hub.directory import Directory
from hub.directory.access import Access
from hub.notes.overview import line
from hub.operations.inspector import Inspector
from hub.operations.operation import HubCall, Tag, operation
from hub.retrieval.hits import say_hit
from hub.text.dates import age
from hub.text.validation import Id, Limit, Offset, Question, Request
from vaults.text import counted, shorten

_BESIDE_THE_BEST = 0.15  # The share of the best score below which an agent is not worth asking.


class Inspect(Request):
    """One vault to look into."""

    name: Id
    query: Question | None = None
    """A subject to look for in that vault."""


class Survey(Request):
    """Which vaults to list."""

    query: Question | None = None
    """A subject. The agents that know most about it come first."""
    limit: Limit = 50
    offset: Offset = 0


@operation(
    "GET /v1/vaults/{name}",
    Access.COORDINATOR,
    tag=Tag('<hub_vault name="" query=""/>', "query", reads=True),
)
def hub_vault(
    call: HubCall, request: Inspect, directory: Directory, inspector: Inspector
) -> models.VaultView:
    """Shows one agent's subjects, recent crystals, scratchpad and activity."""
    agent = directory.agents.get(request.name)
    return inspector.views([agent], request.query)[0]


@operation(
    "GET /v1/vaults", Access.COORDINATOR, tag=Tag('<hub_vaults query=""/>', "query", reads=True)
)
def hub_vaults(
    call: HubCall, request: Survey, directory: Directory, inspector: Inspector
) -> models.VaultViews:
    """Lists all vaults or, with a query, the agents that know most about it, with evidence."""
    finished = directory.delegations.finished_children()
    agents = [agent for agent in directory.agents.all() if agent.name not in finished]
    page = slice(request.offset, request.offset + request.limit)
    if not request.query:
        agents.sort(key=lambda agent: -len(directory.delegations.open_for(agent.name)))
        return models.VaultViews(vaults=inspector.views(agents[page], None), total=len(agents))
    views = inspector.views(agents, request.query)
    least = max((view.score or 0 for view in views), default=0) * _BESIDE_THE_BEST
    knowing = [v for v in views if v.problem or (v.evidence and (v.score or 0) >= least)]
    knowing.sort(key=lambda view: -(view.score or 0))
    return models.VaultViews(
        vaults=knowing[page],
        total=len(knowing),
        query=request.query,
        unsearched=[view.name for view in views if view.has_other_users],
    )


@hub_vault.wording
def _say_vault(view: models.VaultView) -> str:
    sections = {
        "Evidence": [_say_evidence(hit) for hit in view.evidence]
        or ([] if view.score is None else ["None."]),
        "Open tasks": view.tasks,
        "Recent crystals": list(map(line, view.recent)),
        "Scratchpad": [view.scratchpad] if view.scratchpad else [],
        "Sessions": [
            f"{s.name}: {counted(s.messages, 'message')}, window {s.tokens} of {s.budget} tokens, "
            f"{age(s.updated.timestamp())}"
            for s in view.sessions
        ],
    }
    blocks = ("\n".join([f"{title}:", *lines]) for title, lines in sections.items() if lines)
    unseen = [_unsearched([view.name])] * view.has_other_users
    return "\n".join([_say_headline(view), *blocks, *unseen])


@hub_vaults.wording
def _say_vaults(views: models.VaultViews) -> str:
    lines = []
    for view in views.vaults:
        lines += [_say_headline(view), *(f"  {_say_evidence(hit)}" for hit in view.evidence)]
        lines += (f"  Open task {task}" for task in view.tasks)
    if len(views.vaults) < views.total:
        lines.append(f"These are {len(views.vaults)} of {views.total}. Use offset for others.")
    unseen = [_unsearched(views.unsearched)] if views.unsearched else []
    return "\n".join([*(lines or ["No vault knows about that."]), *unseen])


def _unsearched(agents: list[str]) -> str:
    return f"What named users have told {shorten(', '.join(agents), 200)} was not searched."


def _say_headline(view: models.VaultView) -> str:
    if view.problem:
        return f"{view.name} ({view.role}): {view.problem}"
    facts = [counted(view.crystals, "crystal")]
    if view.score is not None:
        facts.insert(0, f"score {view.score:.2f}")
    if view.open_tasks:
        facts.append(f"busy with {counted(view.open_tasks, 'task')}")
    if view.sessions:
        latest = view.sessions[0]
        load = f", window {latest.tokens / latest.budget:.0%} full" if latest.budget else ""
        facts.append(f"active {age(latest.updated.timestamp())}{load}")
    if view.subjects:
        facts.append(f"subjects: {', '.join(view.subjects)}")
    return f"{view.name} ({view.role}): {'; '.join(facts)}"


def _say_evidence(hit: models.Hit) -> str:
    return shorten(say_hit(hit), 240)
