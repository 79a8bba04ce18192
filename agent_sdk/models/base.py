"""What all replies are made of."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

Message = dict[str, Any]
Format = Literal["openai", "anthropic"]
Role = Literal["agent", "coordinator"]
Mode = Literal["hybrid", "beam", "vector", "keyword"]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True, defer_build=True)


class Answer(Model):
    text: str
