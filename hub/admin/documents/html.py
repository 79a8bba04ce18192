"""The text of a web page, block by block."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress

from lxml import etree

from hub.admin.documents.headings import HeadingPath
from vaults.documents import Section
from vaults.errors import NotText
from vaults.text import decoded

_UNSEEN = ("script", "style", "template", "noscript", "svg")
_INLINE = (
    *("a", "abbr", "b", "cite", "code", "del", "em", "font", "i", "img", "ins", "kbd", "label"),
    *("mark", "q", "s", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var"),
)
_SPACED = ("br", "td", "th")
_LEVELS = {"title": 0, **{f"h{level}": level for level in range(1, 7)}}
_CHARSET = re.compile(rb"charset=[\"']?([\w-]+)", re.IGNORECASE)


def code_page(data: bytes) -> str | None:
    """The one that a page declares. One that was saved again as Unicode often still has it."""
    with suppress(NotText):
        decoded(data, "The page")
        return None
    with suppress(LookupError):
        if declared := _CHARSET.search(data[:4096]):
            return io.TextIOWrapper(io.BytesIO(), declared[1].decode()).encoding
    return None


def blocks(text: str) -> Iterator[Section]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    if (page := etree.fromstring(text.encode() or b" ", parser)) is None:
        return
    etree.strip_elements(page, *_UNSEEN, with_tail=False)
    headings, pieces, line = HeadingPath(), list[str](), 1
    for event, element in etree.iterwalk(page, ("start", "end")):
        if element.tag in _SPACED:
            pieces.append(" ")
        elif element.tag not in _INLINE:
            is_verbatim = element.tag == "pre" and event == "end"
            said = "".join(pieces) if is_verbatim else " ".join("".join(pieces).split())
            if said and event == "end" and element.tag in _LEVELS:
                headings.enter(_LEVELS[str(element.tag)], said)
            if said.strip():
                yield Section(said, str(headings), line)
            pieces, line = [], max(line, element.sourceline or 1)
        pieces.append((element.text if event == "start" else element.tail) or "")
