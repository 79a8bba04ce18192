"""Text on its way to and from disk."""

import hashlib
import io
import json
import os
import re
import tempfile
from pathlib import Path
from typing import Any

from vaults.errors import NotText

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_text(path: Path, encoding: str | None = None) -> str:
    return decoded(path.read_bytes(), path.name, encoding)


def decoded(data: bytes, name: str, encoding: str | None = None) -> str:
    """Text with any line ends, in the encoding that is named or else in any of Unicode's."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding or json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise NotText(
            f"{name} is not {encoding or 'Unicode'} text: line {line} has the byte "
            f"{data[error.start]:#04x}, whose meaning depends on a code page. "
            "Save the file as UTF-8."
        ) from error


def write_text(path: Path, text: str) -> None:
    write_bytes(path, well_formed(text).encode())


def write_bytes(path: Path, data: bytes) -> None:
    """Replaces a file atomically and durably. Only its owner can read it."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def well_formed(text: str) -> str:
    """`text` with U+FFFD for each lone surrogate, which UTF-8 cannot hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def to_json(value: Any) -> str:
    """Compact JSON that is valid UTF-8 and yet loses no lone surrogate."""
    text = _ENCODER.encode(value)
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def shorten(text: str, limit: int) -> str:
    """One line of at most `limit` characters, which ends in an ellipsis if any were left out."""
    line = " ".join(text.strip()[: limit * 8].split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
