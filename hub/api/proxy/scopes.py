"""Whom a proxied request is for: by the hub's own headers, or by those that hosts have."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

import jmespath

from hub.api.proxy.upstream import OWN_HEADERS
from hub.formats.relay import Body
from hub.settings import Settings
from hub.text.validation import Scoped
from vaults.scope import Scope

# Claude Code puts its session's id into `metadata.user_id`, in either of these forms.
_NAMES_A_SESSION = re.compile(r'\s*\{.*"session_id"|user_\w+_account_[\w-]*_session_', re.DOTALL)


def scope_of(headers: Mapping[str, str], body: Body, settings: Settings) -> Scope:
    """The value of one of the hub's own headers may be percent-encoded."""
    own = {name: unquote(headers.get(OWN_HEADERS + name, "")) for name in Scoped.model_fields}
    named = {"user": next(_users_named(headers, body, settings), None)}
    return Scoped.parse(named | {name: value for name, value in own.items() if value}).scope


def _users_named(headers: Mapping[str, str], body: Body, settings: Settings) -> Iterator[object]:
    yield from filter(None, map(headers.get, settings.proxy_user_headers))
    for field in settings.proxy_user_fields:
        user = jmespath.search(field, body)
        user = user.get("id") if isinstance(user, dict) else user
        if user is not None and str(user).strip() and not _NAMES_A_SESSION.match(str(user)[:1000]):
            yield user
