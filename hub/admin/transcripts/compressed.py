"""Zstandard, in which Codex and OpenClaw keep old sessions."""

import zstandard

from agent_sdk.errors import BadRequest, TooLarge

MAGIC = b"\x28\xb5\x2f\xfd"

_STEP = 1 << 10  # So many bytes unpack to 32 MB at most.


class Unpacker:
    """Unpacks a file, or the parts of one, until all of them together pass a limit."""

    def __init__(self, name: str, limit: int) -> None:
        self._name, self._limit, self._used = name, limit, 0
        self._decompressor = zstandard.ZstdDecompressor()

    def check(self, size: int) -> None:
        """Raises unless there is room for so many more bytes."""
        if self._used + size > self._limit:
            raise TooLarge(f"{self._name} unpacks to over {self._limit >> 20} MB. Split it.")

    def counted(self, data: bytes) -> bytes:
        self.check(len(data))
        self._used += len(data)
        return data

    def unpack(self, data: bytes, what: str) -> bytes:
        """In steps, since the library's one call has no limit and its reader misses a cut end."""
        parts, position = [], 0
        try:
            while position < len(data):
                self.check(zstandard.frame_content_size(data[position : position + _STEP]))
                frame = self._decompressor.decompressobj()
                while not frame.eof:
                    if not (step := data[position : position + _STEP]):
                        raise BadRequest(f"{what} is damaged: its Zstandard data breaks off.")
                    parts.append(self.counted(frame.decompress(step)))
                    position += len(step) - len(frame.unused_data)
        except zstandard.ZstdError as error:
            raise BadRequest(f"{what} is damaged: {error}.") from None
        return b"".join(parts)
