"""What a job is, and how its outcome travels back from a worker."""

from abc import abstractmethod
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, TypeAdapter
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt

from agent_sdk.errors import Unavailable
from vaults.errors import Unreadable

Resources = TypeVar("Resources")
Result = TypeVar("Result")

Outcome = dict[str, Any]
"""As JSON. Its one key is `result`, or names a fault."""


class JobFailed(Exception):
    """A job that is likely to fail again in the same way."""


class JobTimeout(Unavailable):
    """A job that did not answer in time."""

    def __init__(self, job: str) -> None:
        super().__init__(f"The {job} job did not answer in time.")


class NotPublished(Exception):
    """A job that needs data which the hub has yet to publish. The hub then asks again."""


MAX_ATTEMPTS = 3
retry_failed_job = Retrying(
    stop=stop_after_attempt(MAX_ATTEMPTS), retry=retry_if_exception_type(JobFailed), reraise=True
)

_FAULTS: dict[str, type[Exception]] = {
    "unpublished": NotPublished,
    "unavailable": Unavailable,
    "index": Unreadable,
    "failed": JobFailed,
}


class Job(BaseModel, Generic[Resources, Result]):
    """A unit of work. Its fields are its arguments, and running it twice does no harm."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    name: ClassVar[str]

    @abstractmethod
    def run(self, resources: Resources) -> Result: ...

    def perform(self, resources: Resources) -> Result:
        """Runs it. Any fault that the hub has no better answer to becomes `JobFailed`."""
        try:
            return self.run(resources)
        except tuple(_FAULTS.values()):
            raise
        except Exception as error:
            raise JobFailed(f"{type(error).__name__}: {error}") from error

    def outcome(self, resources: Resources) -> Outcome:
        """Performs it on a worker."""
        try:
            return {
                "result": _results(type(self)).dump_python(self.perform(resources), mode="json")
            }
        except tuple(_FAULTS.values()) as error:
            return {key: str(error) for key, fault in _FAULTS.items() if isinstance(error, fault)}

    def result_of(self, outcome: Outcome) -> Result:
        """Gives or raises on the hub what `perform` did on the worker."""
        ((key, value),) = outcome.items()
        if key in _FAULTS:
            raise _FAULTS[key](value)
        result: Result = _results(type(self)).validate_python(value)
        return result


@cache
def _results(job: type[Job[Any, Any]]) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(job.run, include_extras=True)["return"])
