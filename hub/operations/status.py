"""What the hub has to say about itself."""

from collections.abc import Iterable
from importlib.metadata import version

from agent_sdk import models
from agent_sdk.errors import Unavailable
from hub.directory import Directory
from hub.directory.access import Access
from hub.index.embedding_model import EmbeddingModel
from hub.index.indexing import BackgroundIndexing
from hub.jobs.runners import Runner
from hub.operations.operation import HubCall, operation
from hub.reflection.reflector import Reflector
from hub.text.validation import Request
from vaults.pool import VaultPool


@operation("GET /v1/status", Access.ANYONE)
def status(
    call: HubCall,
    request: Request,
    directory: Directory,
    indexing: BackgroundIndexing,
    model: EmbeddingModel,
    runner: Runner,
    reflector: Reflector,
    pool: VaultPool,
) -> models.Status:
    """Gives the hub's version and health."""

    def visible(names: Iterable[str]) -> list[str]:
        return sorted(name for name in names if Access.READER.allows(call.caller, name))

    faults, behind = indexing.faults(), reflector.problems()
    problems = [model.degradation, *map(pool.problem_of, visible(directory.vault_names()))]
    problems += (faults[name] for name in visible(faults))
    problems += (
        f"Some indexing of {name} was given up on. `crystal-hub reindex {name}` says what."
        for name in visible(indexing.given_up)
    )
    try:
        jobs = runner.report()
        if jobs.runner == "rq" and not jobs.workers:
            problems.append("No worker is running.")
    except Unavailable as error:
        jobs = None
        problems.append(str(error))
    return models.Status(
        version=version("crystal-hub"),
        agents=len(directory.agents.all()),
        embedder=model.name,
        embedder_ready=model.calibration is not None,
        jobs=jobs,
        indexing=visible(indexing.busy()),
        degraded=list(dict.fromkeys(filter(None, problems))),
        reflection=[behind[name] for name in visible(behind)],
        database=directory.database_kind,
        hubs=directory.hubs.count(),
    )
