"""Replaces secrets with `<REDACTED: kind>`, and keeps the sentence. It is best effort."""

import json
import re
from typing import Any, TypeVar

from pydantic import BaseModel

from hub.text.redaction.finders import Secret, kind_of_field, secrets_in
from vaults.text import to_json

T = TypeVar("T")

_DATA_URL = re.compile(r"data:[\w/+.;=-]{0,200};base64,[A-Za-z\d+/=\r\n]*+")
_SIGNED_BLOCKS = ("thinking", "redacted_thinking", "base64")
_SIGNED_FIELDS = ("thinking_blocks", "reasoning_details")


def redact(text: str, *, strict: bool = False) -> str:
    """`strict` drops every line that has a secret."""
    kept, position = [], 0
    for secret in sorted(secrets_in(text), key=lambda found: (found.start, -found.end)):
        start, end = _lines_of(text, secret, position) if strict else secret[:2]
        if start >= position:
            kept += [text[position:start], "" if strict else _mark(secret.kind)]
        position = max(position, end)
    return "".join([*kept, text[position:]])


def redacted(value: T) -> T:
    """A copy of a model or of JSON data. What a provider has signed or encoded is left alone."""
    copy: T = _redacted(value)
    return copy


def _redacted(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return value.model_copy(update={k: _redacted(v) for k, v in vars(value).items()})
    if isinstance(value, list):
        return list(map(_redacted, value))
    if isinstance(value, dict) and value.get("type") not in _SIGNED_BLOCKS:
        named = {"value": value.get("name") or value.get("key")}
        return {key: _field(str(named.get(key, key)), inner) for key, inner in value.items()}
    return redact(value) if isinstance(value, str) and not _DATA_URL.fullmatch(value) else value


def _field(name: str, value: Any) -> Any:
    if name in _SIGNED_FIELDS:
        return value
    if isinstance(value, list) and all(isinstance(inner, str) for inner in value):
        return [_field(name, inner) for inner in value]
    if isinstance(value, str | int) and (kind := kind_of_field(name, str(value))):
        return _mark(kind)
    if name == "arguments" and isinstance(value, str):  # It has to stay valid JSON.
        try:
            arguments = json.loads(value)
        except (ValueError, RecursionError):
            return redact(value)
        return value if (clean := _redacted(arguments)) == arguments else to_json(clean)
    return _redacted(value)


def _lines_of(text: str, secret: Secret, done: int) -> tuple[int, int]:
    if secret.end <= done:
        return done, done
    start = text.rfind("\n", done, secret.start) + 1
    return max(start, done), text.find("\n", secret.end) + 1 or len(text)


def _mark(kind: str) -> str:
    return f"<REDACTED: {kind}>"
