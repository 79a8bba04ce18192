"""What all replies are made of."""

from collections.abc import Iterator
from typing import Annotated, Any, Generic, Literal, TypeVar, overload

from pydantic import BaseModel, BeforeValidator, ConfigDict

Message = dict[str, Any]
Format = Literal["openai", "anthropic", "responses"]
Role = Literal["agent", "coordinator"]
Mode = Literal["hybrid", "beam", "vector", "keyword"]
Memory = Literal["own", "user", "stranger"]
"""Whose memory a session has: the agent's own, a named user's, or only its own."""
Recall = Literal["always", "first", "off"]
Name = Annotated[str | None, BeforeValidator(lambda name: name or None)]
T = TypeVar("T")


class Model(BaseModel):
    """A reply of the hub, or part of one."""

    model_config = ConfigDict(frozen=True, from_attributes=True, defer_build=True)


class Answer(Model):
    """A reply in words."""

    text: str


class Listing(Model, Generic[T]):
    """A reply whose first field is a list, and which can be used as that list."""

    def __iter__(self) -> Iterator[T]:  # type: ignore[override]
        return iter(self._listed())

    def __len__(self) -> int:
        return len(self._listed())

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        return self._listed()[index]

    def _listed(self) -> list[T]:
        listed: list[T] = next(iter(vars(self).values()))
        return listed
