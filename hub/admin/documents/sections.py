"""Splits a file along its structure, into sections that an embedder can read whole."""

import io
import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import PurePath

from hub.admin.documents import html
from hub.admin.documents.headings import HeadingPath
from hub.text import markdown
from vaults.documents import Section
from vaults.errors import NotText
from vaults.index.passages import LONGEST_PASSAGE, split
from vaults.text import decoded, shorten

LONGEST_TEXT = 20_000_000

_PROSE = ("", ".txt", ".text", ".rst", ".adoc", ".org", ".log", ".csv", ".tsv")
_DEFINITION = re.compile(
    r"(?:\w+ ){0,3}(?:def|class|function|func|fn|interface|struct|enum|trait|impl|type|module)"
    r" (?:\([^)]{0,80}\) )?\w+"
)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---$", re.DOTALL | re.MULTILINE)
_PRIVATE_KEY = re.compile(r"\s*-----BEGIN [A-Z ]*PRIVATE KEY")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_BINARY_SHARE = 0.02
_NOT_TEXT = "not Unicode: save it as UTF-8, or name its code page with --encoding"


class Skipped(Exception):
    """The file is not of a kind to index. The message says why."""


def sections_of(name: str, data: bytes, encoding: str | None = None) -> list[Section]:
    suffix = PurePath(name).suffix.lower()
    blocks: Iterable[Section]
    if data.startswith(b"%PDF-") or suffix == ".pdf":
        blocks = _pages(data)
    elif suffix in (".html", ".htm", ".xhtml"):
        blocks = html.blocks(_text(data, encoding or html.code_page(data)))
    elif suffix in (".md", ".markdown", ".mdx"):
        blocks = _markdown(_text(data, encoding))
    else:
        blocks = (_paragraphs if suffix in _PROSE else _code)(_text(data, encoding))
    if sections := list(_packed(blocks)):
        return sections
    raise Skipped("no text")


def _text(data: bytes, encoding: str | None) -> str:
    try:
        text = decoded(data, "It", encoding)
    except NotText:
        is_binary = b"\0" in data or _has_controls(data[:8000].decode("latin-1"))
        raise Skipped("binary" if is_binary else _NOT_TEXT) from None
    if _has_controls(text[:8000]):
        raise Skipped("binary")
    if _PRIVATE_KEY.match(text):
        raise Skipped("may hold keys")
    if len(text) > LONGEST_TEXT:
        raise Skipped(f"over {LONGEST_TEXT:,} characters")
    return text


def _has_controls(text: str) -> bool:
    return len(_CONTROL.findall(text)) > _BINARY_SHARE * len(text)


def _paragraphs(text: str, first_line: int = 1, heading: str = "") -> Iterator[Section]:
    lines: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], start=first_line):
        if line.strip():
            lines.append(line.rstrip())
        elif lines:
            yield Section("\n".join(lines), heading, number - len(lines))
            lines = []


def _markdown(text: str) -> Iterator[Section]:
    lines, headings, start = text.split("\n"), HeadingPath(), 0
    # Front matter would read as a rule, and then as an underlined heading.
    body = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    for line, level, title in markdown.headings(body):
        yield from _paragraphs("\n".join(lines[start:line]), start + 1, str(headings))
        headings.enter(level, title)
        start = line
    yield from _paragraphs("\n".join(lines[start:]), start + 1, str(headings))


def _code(text: str) -> Iterator[Section]:
    """A definition at the margin heads all that is indented below it."""
    heading = ""
    for block in _paragraphs(text):
        if not block.text[0].isspace():
            defined = (_DEFINITION.match(line) for line in block.text.split("\n"))
            heading = next((shorten(found[0], 100) for found in defined if found), "")
        yield replace(block, heading=heading)


def _pages(data: bytes) -> Iterator[Section]:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        pages = [page.extract_text() for page in PdfReader(io.BytesIO(data)).pages]
    except Exception as error:  # A damaged PDF can raise nearly anything.
        raise Skipped("a PDF that is damaged or locked") from error
    if not any(map(str.strip, pages)):
        raise Skipped("a PDF without text, such as a scan")
    for number, text in enumerate(pages, start=1):
        yield from (Section(block.text, page=number) for block in _paragraphs(text))


def _packed(blocks: Iterable[Section]) -> Iterator[Section]:
    """Neighbours under one heading are joined while they fit."""
    held: Section | None = None
    for block in chain.from_iterable(map(_pieces, blocks)):
        is_beside = held and (held.heading, held.page) == (block.heading, block.page)
        if held and is_beside and len(held.text) + len(block.text) + 2 <= LONGEST_PASSAGE:
            held = replace(held, text=f"{held.text}\n\n{block.text}")
        else:
            yield from filter(None, [held])
            held = block
    yield from filter(None, [held])


def _pieces(block: Section) -> Iterator[Section]:
    position, line = 0, block.line
    for piece in split(block.text):
        start = block.text.index(piece, position)
        line = line and line + block.text.count("\n", position, start)
        yield replace(block, text=piece, line=line)
        position, line = start + len(piece), line and line + piece.count("\n")
