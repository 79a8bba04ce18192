"""How values travel to PostgreSQL and back, so that a store finds them as it would in SQLite."""

import json
import re
from typing import Any

from psycopg import Connection
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.types.numeric import FloatLoader, Int8Dumper

from vaults.text import to_json, well_formed

# PostgreSQL's text cannot hold U+0000. It is written as U+FFFF, which is no character, and a 0.
_ESCAPES = {"\0": "\uffff0", "\uffff": "\uffff1"}
_ESCAPED = re.compile("\uffff[01]")
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
_PLAIN_LIST = re.compile(r"\[[\d,]*\]")


def adapt(connection: Connection[Any]) -> None:
    """Every integer has the same type, so that each query is prepared only once."""
    connection.adapters.register_dumper(int, Int8Dumper)
    connection.adapters.register_loader("numeric", FloatLoader)
    connection.adapters.register_loader("text", _TextLoader)


def storable(value: object) -> object:
    if isinstance(value, str):
        return _escaped(value)
    return int(value) if isinstance(value, int) else value


def as_array(listed: str) -> str:
    """A JSON list as an array of no particular type. An element that is no string stays JSON."""
    if _PLAIN_LIST.fullmatch(listed):
        return f"{{{listed[1:-1]}}}"
    texts = (_escaped(one if isinstance(one, str) else to_json(one)) for one in json.loads(listed))
    quoted = (text.replace("\\", "\\\\").replace('"', '\\"') for text in texts)
    return "{" + ",".join(f'"{text}"' for text in quoted) + "}"


def _escaped(text: str) -> str:
    if "\0" in text or "\uffff" in text:
        text = text.translate(str.maketrans(_ESCAPES))
    return well_formed(text)


class _TextLoader(Loader):
    def load(self, data: Buffer) -> str:
        text = str(data, "utf-8")
        return _ESCAPED.sub(lambda found: _UNESCAPES[found[0]], text) if "\uffff" in text else text
