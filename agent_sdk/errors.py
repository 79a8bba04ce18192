"""What can go wrong. The hub raises these, and the client raises the same ones again.

HubError
├── BadRequest       400
├── Unauthorized     401
├── Forbidden        403
├── NotFound         404
├── Conflict         409
├── TooLarge         413
├── BudgetTooSmall   422
├── TooManyRequests  429
└── Unavailable      503, or no answer at all
"""

from typing import ClassVar


class HubError(Exception):
    """A call failed. The message names the cause, and how to mend it."""

    status: ClassVar[int] = 500
    code: ClassVar[str] = "internal"


class BadRequest(HubError):
    status, code = 400, "bad_request"


class Unauthorized(HubError):
    status, code = 401, "unauthorized"


class Forbidden(HubError):
    status, code = 403, "forbidden"


class NotFound(HubError):
    status, code = 404, "not_found"


class Conflict(HubError):
    status, code = 409, "conflict"


class TooLarge(HubError):
    status, code = 413, "too_large"


class BudgetTooSmall(HubError):
    status, code = 422, "budget_too_small"


class TooManyRequests(HubError):
    status, code = 429, "too_many_requests"


class Unavailable(HubError):
    status, code = 503, "unavailable"


BY_STATUS = {kind.status: kind for kind in HubError.__subclasses__()}
