"""The log. It says what happened, and never what was said."""

import json
import logging
import traceback
from datetime import UTC, datetime

from aiohttp.http_exceptions import BadHttpMessage

from hub.settings import Settings
from hub.text.redaction import redact


def start(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(as_json=settings.log_format == "json"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("aiohttp.server").addFilter(_is_the_hubs_fault)
    logging.getLogger("hub").setLevel(logging.DEBUG if settings.log_requests else logging.INFO)


def _is_the_hubs_fault(record: logging.LogRecord) -> bool:
    """aiohttp logs a traceback for each request that is not valid HTTP."""
    return not (record.exc_info and isinstance(record.exc_info[1], BadHttpMessage))


class _Formatter(logging.Formatter):
    """Writes a record as text or JSON, with its secrets redacted."""

    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        message, fields = redact(record.getMessage()), dict(getattr(record, "fields", {}))
        if record.exc_info and (error := record.exc_info[1]):
            # An error's own words may quote a request.
            fields["error"] = type(error).__name__
            fields["stack"] = "".join(traceback.format_tb(error.__traceback__))
        time = datetime.fromtimestamp(record.created, UTC)
        if self._as_json:
            about = {"time": time.isoformat(), "level": record.levelname, "logger": record.name}
            return json.dumps(about | {"message": message} | fields)
        details = "".join(f" {name}={value}" for name, value in fields.items())
        return f"{time.astimezone():%H:%M:%S} {record.levelname} {message}{details}"
