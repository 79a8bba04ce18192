"""What can go wrong. The hub raises these, and the client raises the same ones again."""

from typing import ClassVar


class HubError(Exception):
    """A call failed. The message names the cause, and what to do about it."""

    status: ClassVar[int] = 500
    code: ClassVar[str] = "internal"


class BadRequest(HubError):
    """The request is malformed."""

    status, code = 400, "bad_request"


class Unauthorized(HubError):
    """The token is missing or unknown."""

    status, code = 401, "unauthorized"


class Forbidden(HubError):
    """The token does not allow this."""

    status, code = 403, "forbidden"


class NotFound(HubError):
    """Something that was named does not exist."""

    status, code = 404, "not_found"


class Conflict(HubError):
    """The request does not fit the hub's present state."""

    status, code = 409, "conflict"


class TooLarge(HubError):
    """The request is over a limit of size."""

    status, code = 413, "too_large"


class BudgetTooSmall(HubError):
    """No window or slice fits the budget."""

    status, code = 422, "budget_too_small"


class TooManyRequests(HubError):
    """The token is over its rate."""

    status, code = 429, "too_many_requests"


class Unavailable(HubError):
    """The hub did not answer, or something that it needs did not."""

    status, code = 503, "unavailable"


BY_STATUS = {kind.status: kind for kind in HubError.__subclasses__()}
