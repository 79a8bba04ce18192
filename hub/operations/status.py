"""What the hub has to say about itself."""

from collections.abc import Iterable
from importlib.metadata import version

from agent_sdk import models
from agent_sdk.errors import Unavailable
from hub.access import Access
from hub.operations.operation import HubCall, operation
from hub.requests import Request


@operation("GET /v1/status", Access.ANYONE)
def status(call: HubCall, request: Request) -> models.Status:
    """Gives the hub's version and health."""
    runtime = call.runtime

    def visible(names: Iterable[str]) -> list[str]:
        return sorted(name for name in names if Access.READER.allows(call.caller, name))

    faults = runtime.upkeep.faults()
    problems = [runtime.model.degradation, *(faults[name] for name in visible(faults))]
    problems += (
        f"Some indexing of {name} was given up on. `crystal-hub reindex {name}` says what."
        for name in visible(runtime.upkeep.given_up)
    )
    try:
        jobs = runtime.runner.report()
        problems.append(
            "No worker is running." if jobs.runner == "rq" and not jobs.workers else None
        )
    except Unavailable as error:
        jobs = None
        problems.append(str(error))
    return models.Status(
        version=version("crystal-hub"),
        agents=len(runtime.agents.all()),
        embedder=runtime.model.name,
        embedder_ready=runtime.model.calibration is not None,
        jobs=jobs,
        indexing=visible(runtime.upkeep.busy()),
        degraded=list(dict.fromkeys(filter(None, problems))),
    )
