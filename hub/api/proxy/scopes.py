"""Whom a proxied request is for: by the hub's own headers, or by the fields that providers have."""

from collections.abc import Iterable, Mapping
from urllib.parse import unquote

import jmespath

from hub.api.proxy.upstream import OWN_HEADERS
from hub.formats.relay import Body
from hub.text.validation import Scoped
from vaults.scope import Scope


def scope_of(headers: Mapping[str, str], body: Body, user_fields: Iterable[str]) -> Scope:
    """A header's value may be percent-encoded."""
    in_body = (jmespath.search(field, body) for field in user_fields)
    fields = {"user": next((user for user in in_body if user not in (None, "")), None)}
    for name in Scoped.model_fields:
        if (value := headers.get(OWN_HEADERS + name)) is not None:
            fields[name] = unquote(value)
    return Scoped.parse(fields).scope
