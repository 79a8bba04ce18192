"""The job that asks the model. It carries the name of the key's variable, and never the key."""

import os
from typing import NamedTuple

import httpx

from agent_sdk.discovery import LOOPBACK
from agent_sdk.errors import Unavailable
from hub.formats import DEFAULT
from hub.jobs.job import Job
from hub.reflection.answer import INSTRUCTIONS, Answer

ANSWER_TOKENS = 1500


class Reply(NamedTuple):
    """What the model wrote, and the tokens that its provider counted, if it did."""

    text: str
    tokens: int


class Reflect(Job[object, Reply]):
    """Has a model read one stretch. No fault repeats the provider's words, which may quote it."""

    name = "reflect"
    url: str
    key_env: str | None
    model: str
    sentences: str
    timeout: float

    def run(self, resources: object) -> Reply:
        direct: dict[str, None] = dict.fromkeys(f"all://{host}" for host in LOOPBACK)
        url = f"{DEFAULT.base_url(self.url.rstrip('/'))}/{DEFAULT.path}"
        try:
            with httpx.Client(timeout=self.timeout, mounts=direct) as client:
                response = client.post(url, json=self._request(), headers=self._key())
        except httpx.TimeoutException:
            raise Unavailable(f"The model did not answer in {self.timeout:g} seconds.") from None
        except httpx.TransportError as error:
            raise Unavailable(f"The upstream cannot be reached ({type(error).__name__}).") from None
        if not response.is_success:
            raise Unavailable(f"The upstream answered {response.status_code}.")
        try:
            body = response.json()
            message, usage = body["choices"][0]["message"], body.get("usage") or {}
            if message.get("refusal"):
                raise Unavailable("The model refused.")
            return Reply(str(message["content"]), max(int(usage.get("total_tokens") or 0), 0))
        except (AttributeError, LookupError, TypeError, ValueError):
            raise Unavailable("The upstream's answer is no chat completion.") from None

    def _request(self) -> dict[str, object]:
        schema = {"name": "marks", "strict": True, "schema": Answer.model_json_schema()}
        said = {"system": INSTRUCTIONS, "user": self.sentences}
        return {
            "model": self.model,
            "messages": [{"role": role, "content": text} for role, text in said.items()],
            "response_format": {"type": "json_schema", "json_schema": schema},
            "max_completion_tokens": ANSWER_TOKENS,
        }

    def _key(self) -> dict[str, str]:
        if not self.key_env:
            return {}
        if not (key := os.environ.get(self.key_env, "").strip()):
            raise Unavailable(f"{self.key_env} is not set where jobs run. Set it, and restart.")
        return DEFAULT.key_header(key)
