"""Finds the hub's tags in model output, which is not XML.

The scanner does no I/O, runs in linear time, and gives one result however its input is split.
A lexer with bounded lookahead feeds a parser, which holds back only what it cannot yet decide.
"""

import re
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

NAMES = frozenset(
    {
        *("vault_write", "crystal_search", "crystal_read", "crystal_list"),
        *("crystal_edit", "crystal_delete", "recall"),
        *("scratchpad", "scratchpad_append", "scratchpad_get", "scratchpad_clear"),
        *("curate", "evict", "context_query", "context_expand", "compact"),
        *("rule_add", "rule_lift", "forget"),
        *("hub_vault", "hub_vaults", "hub_delegate", "hub_return", "hub_withdraw", "hub_share"),
    }
)
LONGEST_OPENING = 4096

_THINKING = frozenset({"think", "thinking"})
_CDATA_OPEN, _CDATA_CLOSE = "<![CDATA[", "]]>"
_FENCE = 3  # The shortest run of backticks or tildes that makes one.
_LONGEST_SPAN = 4

_NAME = "|".join(sorted(NAMES | _THINKING))
_SIGNIFICANT = re.compile(r"[<`~\n\]]")
_RUN = re.compile(r"`{1,16}|~{1,16}")
_LANGUAGE = re.compile(r"[\w+#-]*\s*")
_CLOSING = re.compile(rf"</({_NAME})[ \t]{{0,8}}>", re.IGNORECASE | re.ASCII)
_OPENING = re.compile(
    rf"""<({_NAME})(?=[\s/>])((?>(?:[^<>=]++|=\s*+(?:"[^"]*+"|'[^']*+'|(?!["'])))*))""",
    re.IGNORECASE | re.ASCII,
)
_UNFINISHED = re.compile(r"(?:</?\w{0,32}[ \t]{0,8}|<!\[?[A-Z]{0,5}|\]\]?)\Z")


@dataclass(frozen=True)
class Tag:
    """A tag that was opened and closed."""

    name: str
    attributes: str
    """As written, such as `id="crys-001"`."""
    body: str


@dataclass(frozen=True)
class Unclosed:
    """A tag that never ended. Its text stays among the text."""

    name: str


Piece = str | Tag | Unclosed


class Scanner:
    """Splits a stream into text and tags: `feed` each chunk, then `flush` once."""

    def __init__(self) -> None:
        self._lexer = _Lexer()
        self._parser = _Parser()

    def feed(self, chunk: str) -> list[Piece]:
        return self._parser.read(self._lexer.read(chunk, final=False), final=False)

    def flush(self) -> list[Piece]:
        return self._parser.read(self._lexer.read("", final=True), final=True)


class TagFilter:
    """Hides tags from the user while a reply streams in.

    Show what `feed` returns for each chunk, and what `flush` returns at the end. Together they
    are the `text` that `session.output` gives for the whole reply.
    """

    def __init__(self) -> None:
        self._scanner = Scanner()

    def feed(self, chunk: str | None) -> str:
        return visible(self._scanner.feed(chunk or ""))

    def flush(self) -> str:
        return visible(self._scanner.flush())


def scan(text: str) -> list[Piece]:
    if "<" not in text:
        return [text]
    scanner = Scanner()
    return scanner.feed(text) + scanner.flush()


def visible(pieces: list[Piece]) -> str:
    return "".join(piece for piece in pieces if isinstance(piece, str))


class _Token(NamedTuple):
    """One unit of the lexer's output."""

    kind: Literal["text", "newline", "run", "open", "empty", "broken", "close"]
    text: str
    name: str = ""
    attributes: str = ""
    starts_line: bool = False


class _Lexer:
    """Splits chunks of text into tokens."""

    def __init__(self) -> None:
        self._held = ""
        self._line_is_blank = True

    def read(self, chunk: str, *, final: bool) -> Iterator[_Token]:
        text, position = self._held + chunk, 0
        while position < len(text) and (token := self._next(text, position, final)):
            position += len(token.text)
            starts_line = self._line_is_blank
            self._line_is_blank = token.kind == "newline" or (
                self._line_is_blank and token.text.isspace()
            )
            yield token._replace(starts_line=starts_line)
        self._held = text[position:]

    def _next(self, text: str, start: int, final: bool) -> _Token | None:
        """The token at `start`, or None if it depends on text that is still to come."""
        significant = _SIGNIFICANT.search(text, start)
        if not significant or significant.start() > start:
            return _Token("text", text[start : significant.start() if significant else None])
        if text[start] == "\n":
            return _Token("newline", "\n")
        if run := _RUN.match(text, start):
            return _Token("run", run[0]) if run.end() < len(text) or final else None
        for marker in (_CDATA_OPEN, _CDATA_CLOSE):
            if text.startswith(marker, start):
                return _Token("text", marker, name=marker)
        if closing := _CLOSING.match(text, start):
            return _Token("close", closing[0], closing[1].lower())
        if opening := _OPENING.match(text, start, start + LONGEST_OPENING):
            return _opening_token(opening, final)
        return _Token("text", text[start]) if final or not _UNFINISHED.match(text, start) else None


def _opening_token(opening: re.Match[str], final: bool) -> _Token | None:
    name, attributes = opening[1].lower(), opening[2]
    stop = opening.string[opening.end() : min(opening.end() + 1, opening.endpos)]
    if stop == ">":
        if attributes.rstrip().endswith("/"):
            return _Token("empty", opening[0] + stop, name, attributes.rstrip()[:-1])
        return _Token("open", opening[0] + stop, name, attributes)
    if final or stop == "<" or opening.endpos - opening.start() == LONGEST_OPENING:
        return _Token("broken", "<" + opening[1], name)
    return None


class _Parser:
    """Its grammar is a generator, which yields whenever it needs a token that has not come."""

    def __init__(self) -> None:
        self._tokens: list[_Token] = []
        self._position = 0
        self._final = False
        self._taken = 0
        self._absent: dict[str, int] = {}
        """For each closing that was looked for in vain, how many tokens are known to lack it."""
        self._pieces: list[Piece] = []
        self._grammar = self._document()

    def read(self, tokens: Iterator[_Token], *, final: bool) -> list[Piece]:
        self._tokens += tokens
        self._final = final
        next(self._grammar, None)
        if self._position == len(self._tokens):
            self._tokens.clear()
            self._position = 0
        pieces, self._pieces = self._pieces, []
        return pieces

    def _document(self) -> Generator[None, None, None]:
        while token := (yield from self._peek(0)):
            if token.kind == "run":
                yield from self._code(token)
            elif token.kind == "open" and token.name in _THINKING:
                yield from self._thinking(token)
            elif token.kind in ("open", "empty", "broken") and token.name in NAMES:
                yield from self._tag(token)
            else:
                self._pieces.append(self._take(1))

    def _code(self, run: _Token) -> Generator[None, None, None]:
        size, backticks = len(run.text), run.text[0] == "`"
        opens_fence = size >= _FENCE and run.starts_line
        if backticks and size <= _LONGEST_SPAN:
            ahead, end = yield from self._find(lambda t: t.kind == "newline" or t.text == run.text)
            if end and end.kind == "run":
                self._pieces.append(self._take(ahead + 1))
                return
            # Models also open a fence at the end of a sentence, with at most a language after it.
            rest = "".join(
                token.text for token in self._tokens[self._position + 1 : self._position + ahead]
            )
            opens_fence |= size >= _FENCE and bool(_LANGUAGE.fullmatch(rest))
        self._pieces.append(self._take(1))
        while opens_fence and (token := (yield from self._peek(0))):
            if token.starts_line and token.kind == "run" and token.text.startswith(run.text):
                _, after = yield from self._find(
                    lambda t: t.kind == "newline" or not t.text.isspace()
                )
                opens_fence = after is not None and after.kind != "newline"
            self._pieces.append(self._take(1))

    def _thinking(self, opening: _Token) -> Generator[None, None, None]:
        """At the start of a line it runs to its end tag, or to the end. Elsewhere it needs one."""

        def is_end(token: _Token) -> bool:
            return token.kind == "close" and token.name in _THINKING

        if not opening.starts_line:
            ahead, end = yield from self._find_once("think", is_end)
            self._pieces.append(self._take(ahead + 1 if end else 1))
            return
        while token := (yield from self._peek(0)):
            self._pieces.append(self._take(1))
            if is_end(token):
                return

    def _tag(self, opening: _Token) -> Generator[None, None, None]:
        if opening.kind == "empty":
            self._take(1)
            self._pieces.append(Tag(opening.name, opening.attributes, ""))
            return
        if opening.kind == "open":
            ahead, end = yield from self._end_of_body(opening.name)
            if end and end.kind == "close":
                body = self._take(ahead + 1)[len(opening.text) : -len(end.text)]
                self._pieces.append(Tag(opening.name, opening.attributes, _unwrapped(body)))
                return
        self._pieces += [self._take(1), Unclosed(opening.name)]

    def _end_of_body(self, name: str) -> Generator[None, None, tuple[int, _Token | None]]:
        """Finds the closing tag, or a second opening, which shows the first to be a mention."""
        ahead, token = yield from self._find(lambda token: not token.text.isspace())
        if token and token.name == _CDATA_OPEN:
            after, end = yield from self._find_once(_CDATA_CLOSE, lambda t: t.name == _CDATA_CLOSE)
            ahead = after if end else ahead
        ahead = max(ahead, self._absent.get(name, 0) - self._taken)
        while True:
            ahead, token = yield from self._find(
                lambda token: token.name == name and token.kind in ("open", "close"), ahead
            )
            if (
                token is None
                or token.kind == "close"
                or self._tokens[self._position + ahead - 1].kind != "run"
            ):
                self._absent[name] = self._taken + ahead
                return ahead, token
            ahead += 1

    def _find_once(
        self, what: str, wanted: Callable[[_Token], bool]
    ) -> Generator[None, None, tuple[int, _Token | None]]:
        """What is not in the rest of the stream is not looked for again."""
        ahead, token = (0, None) if what in self._absent else (yield from self._find(wanted))
        if token is None:
            self._absent[what] = self._taken
        return ahead, token

    def _find(
        self, wanted: Callable[[_Token], bool], ahead: int = 1
    ) -> Generator[None, None, tuple[int, _Token | None]]:
        while (token := (yield from self._peek(ahead))) and not wanted(token):
            ahead += 1
        return ahead, token

    def _peek(self, ahead: int) -> Generator[None, None, _Token | None]:
        while self._position + ahead >= len(self._tokens):
            if self._final:
                return None
            yield
        return self._tokens[self._position + ahead]

    def _take(self, count: int) -> str:
        start, self._position = self._position, self._position + count
        self._taken += count
        return "".join(token.text for token in self._tokens[start : self._position])


def _unwrapped(body: str) -> str:
    bare = body.strip()
    if bare.startswith(_CDATA_OPEN) and bare.endswith(_CDATA_CLOSE):
        return bare[len(_CDATA_OPEN) : -len(_CDATA_CLOSE)]
    return body
