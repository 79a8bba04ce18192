"""What a PDF or a recording costs a model: by its pages or its seconds, and not by its bytes."""

import base64
import math
from functools import lru_cache
from io import BytesIO
from typing import Any

IMAGE_TOKENS = 1600

_PAGE_TOKENS = 2000  # Providers send each page as text and as an image.
_TOKENS_A_SECOND = 32
_BASE64_PER_TOKEN = 30
_FIELDS = ("source", "file", "input_audio", "image_url", "data", "file_data", "url")
_MAX_BYTES, _MAX_FILES = 20 << 20, 100


def load_of(media: list[dict[str, Any]]) -> float:
    """The share that they take of what providers admit in one request, in bytes or in number."""
    size = sum(len(_data_in(block) or "") for block in media)
    return max(size / _MAX_BYTES, len(media) / _MAX_FILES)


def _data_in(block: dict[str, Any]) -> str | None:
    data: Any = block
    while isinstance(data, dict):
        data = next((data[field] for field in _FIELDS if field in data), None)
    return data if isinstance(data, str) else None


def tokens_of(block: dict[str, Any]) -> int:
    """A file that is only named, by its address or its id, counts as one image."""
    data = _data_in(block)
    return _measured(data, block["type"] == "input_audio") if data else IMAGE_TOKENS


@lru_cache(maxsize=4)  # A rewrite weighs a message once for each plan.
def _measured(data: str, is_audio: bool) -> int:
    from pypdf import PdfReader
    from tinytag import TinyTag

    try:
        file = BytesIO(base64.b64decode(data.rpartition(",")[2]))
        if is_audio and (seconds := TinyTag.get(file_obj=file, tags=False).duration):
            return math.ceil(seconds * _TOKENS_A_SECOND)
        if file.getvalue().startswith(b"%PDF"):
            return max(len(PdfReader(file).pages), 1) * _PAGE_TOKENS
    except (
        Exception
    ):  # Both libraries fail in many ways on a damaged file, which the provider judges.
        pass
    return max(IMAGE_TOKENS, len(data) // _BASE64_PER_TOKEN)
