"""Speakers' names that look much like prose: of three words or more, or with a note in brackets."""

import re
from collections import Counter

from hub.admin.transcripts.times import STAMP

_WORD = r"[^\W\d_][\w.'’-]{0,30}"
_LINE = re.compile(
    rf"(?P<heading>#{{1,6}} )?(?:- )?(?:[\[(]?(?P<before>{STAMP})[\])]?(?: -)? ?)?"
    rf"\*{{0,2}}(?P<speaker>(?P<name>{_WORD}(?:,? {_WORD}){{0,5}}?)"
    rf"(?P<note> \((?!(?:{STAMP})\))[^()]{{1,80}}\))?)(?: said)?"
    rf"\*{{0,2}}(?: [\[(]?(?P<after>{STAMP})[\])]?)?"
    r"(?:(?P<colon>[:：])\*{0,2}(?: +|$)|\*{0,2} *$)"
)


def mark(line: str) -> re.Match[str] | None:
    """How the line would start a turn, if its first words were a name."""
    found = _LINE.match(line)
    is_set_off = found and (found["colon"] or found["heading"] or line.startswith("**"))
    return found if is_set_off else None


def of_people(marks: list[re.Match[str]], is_all_turns: bool, opens: bool) -> set[str]:
    """The names that are surely speakers'.

    With `is_all_turns`, every line of the file has some name. With `opens`, its first is marked.
    """
    marks = [mark for mark in marks if mark["colon"] or _is_timed(mark)]
    turns = Counter(mark["name"].casefold() for mark in marks)
    sure = {
        mark["name"].casefold()
        for mark in marks
        if sum((_is_capitalised(mark), turns[mark["name"].casefold()] > 1, _is_timed(mark))) > 1
        or (is_all_turns and turns[mark["name"].casefold()] > 1)
    }
    # Where such names are the custom, somebody who speaks once has one too.
    if sure or (is_all_turns and opens and len(marks) > 1):
        sure |= {mark["name"].casefold() for mark in marks if may_be_a_name(mark)}
    return sure


def may_be_a_name(mark: re.Match[str]) -> bool:
    says_something = bool(mark["colon"] and mark.string[mark.end() :])
    return says_something and " " in mark["name"] and _is_capitalised(mark)


def _is_capitalised(mark: re.Match[str]) -> bool:
    """Particles such as `van der` are not."""
    first, *rest = mark["name"].split()
    last = rest.pop() if rest else first
    is_prose = any(word.islower() and len(word) > 3 for word in rest)
    return not (first.islower() or last.islower() or is_prose)


def _is_timed(mark: re.Match[str]) -> bool:
    return bool(mark["before"] or mark["after"])
