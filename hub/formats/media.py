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
_FIELDS = ("source", "file", "input_audio", "data", "file_data")


def tokens_of(block: dict[str, Any]) -> int:
    """A file that is only named, by its address or its id, counts as one image."""
    data: Any = block
    while isinstance(data, dict):
        data = next((data[field] for field in _FIELDS if field in data), None)
    return (
        _measured(data, block["type"] == "input_audio") if isinstance(data, str) else IMAGE_TOKENS
    )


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
