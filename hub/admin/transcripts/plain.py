"""Chats in plain text or Markdown: `Name: text` or `## Name`, perhaps after a time."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from hub.admin.transcripts import names
from hub.admin.transcripts.times import STAMP, StampReader
from hub.admin.transcripts.transcript import Transcript
from hub.text import markdown

NAME = "plain text"

_ROLES = {
    name: role
    for role, words in {
        "user": "user human you me пользователь человек я вы",
        "assistant": "assistant ai bot agent model claude chatgpt gpt gemini copilot "
        "ассистент бот агент модель ии",
        "system": "system система",
        "tool": "tool инструмент",
    }.items()
    for name in words.split()
}
_LABELS = re.compile(
    "note|decided|blocker|next|owner|deadline|subject|title|fyi|todo|done|risk|rule|decision"
    "|task|link|fact|error|warning|example|update|status|date"
    "|https?|задача|решение|риск|правило|ссылка|готово|важно|ошибка|пароль|password|token"
)
_WORD = r"[^\W\d_][\w.'-]{0,30}"
_NUMBERED = r"(?i:speaker|participant|person|спикер|участник) \d{1,2}"  # But no "Step 1".
_LINE = re.compile(
    rf"(?P<heading>#{{1,6}} )?(?:- )?(?:[\[(]?(?P<before>{STAMP})[\])]?(?: -)? ?)?"
    rf"(?:\*{{0,2}}(?P<name>{_NUMBERED}|{_WORD}(?: {_WORD})??)(?: said)?"
    rf"\*{{0,2}}(?: [\[(]?(?P<after>{STAMP})[\])]?)?"
    r"(?:(?P<colon>[:：])\*{0,2}(?: +|$)|\*{0,2} *$)|$)"
)

_Line = tuple[str, bool, re.Match[str] | None]
"""Its text, whether it is code, and how it may start a turn."""


@dataclass
class _Turn:
    """What one speaker said at a stretch."""

    speaker: str | None
    time: str | None
    lines: list[str] = field(default_factory=list)


def read(text: str, transcript: Transcript) -> None:
    lines = _without_settings(list(_marked(text, set())))
    if longer := _longer_names(lines):
        lines = _without_settings(list(_marked(text, longer)))
    marks = [mark for *_, mark in lines if mark]
    speakers = _speakers(marks) | longer
    transcript.problems += _doubts(lines, speakers)
    stamps = StampReader([stamp for mark in marks if (stamp := _stamp(mark))], transcript.problems)
    turns = [_Turn(None, None)]
    for line, is_code, mark in lines:
        if mark and (mark["name"] or "").casefold() in speakers and _introduces(mark):
            speaker = mark.groupdict().get("speaker") or mark["name"]
            turns.append(_Turn(speaker, stamps.read(_stamp(mark)), [line[mark.end() :]]))
        elif mark and _stamp(mark) and not mark["name"]:
            turns.append(_Turn(None, stamps.read(_stamp(mark))))
        elif turns[-1].speaker or line.strip() or is_code or _is_a_title(turns[-1]):
            turns[-1].lines.append(line)
        else:  # Text that nobody signed is a message for each paragraph.
            turns.append(_Turn(None, turns[-1].time))
    for turn in turns:
        if said := "\n".join(turn.lines).strip():
            speaker = (turn.speaker or "user").casefold()
            role = _ROLES.get(speaker.partition(" (")[0], "user")
            name = {} if speaker in _ROLES else {"name": turn.speaker}
            transcript.add({"role": role, "content": said, **name}, turn.time)


def has_roles(text: str) -> bool:
    """Whether the user or an assistant has a turn in it."""
    return any(mark and _names_a_role(mark) for mark in map(_LINE.match, text.split("\n")))


def _longer_names(lines: list[_Line]) -> set[str]:
    """The speakers whose lines `_LINE` is too strict for."""
    said = [(line, mark) for line, is_code, mark in lines if line and not is_code]
    short = [mark for _, mark in said if mark and mark["name"] and _introduces(mark)]
    long = [found for line, mark in said if not mark and (found := names.mark(line))]
    # A role that has turns under its bare name is only being talked about.
    bare = {_ROLES[mark["name"].casefold()] for mark in short if _names_a_role(mark)}
    noted = {mark["name"].casefold() for mark in long if _names_a_role(mark)}
    roles = {name for name in noted if _ROLES[name] not in bare}
    if len(bare | {_ROLES[name] for name in roles}) < 2:
        roles = set()
    people = [m for m in long if not (_names_a_role(m) or _LABELS.fullmatch(m["name"].casefold()))]
    if _is_with_an_assistant(bare | {_ROLES[name] for name in roles}):
        is_timed = any(_stamp(mark) for mark in short if _names_a_role(mark))
        people = [mark for mark in people if is_timed and _stamp(mark)]
    opens = bool(people) and people[0].string == said[0][0]
    return roles | names.of_people(people, len(short) + len(long) == len(said), opens)


def _doubts(lines: list[_Line], speakers: set[str]) -> Iterator[str]:
    """Among people, a name that comes once cannot always be told from a heading."""
    if not speakers or _is_with_an_assistant({_ROLES.get(name, "") for name in speakers}):
        return
    has_begun = False
    for n, (line, is_code, mark) in enumerate(lines, start=1):
        if mark and (mark["name"] or "").casefold() in speakers and _introduces(mark):
            has_begun = True
        elif not is_code and (found := names.mark(line)) and names.may_be_a_name(found):
            kept = "part of the turn before it" if has_begun else "nobody's words"
            yield (
                f"line {n}: {found['name']!r} may be a speaker or a heading, and was kept as "
                f"{kept}. If it is a speaker, write the name in the form 'Jane Doe'"
            )


def _is_with_an_assistant(roles: set[str]) -> bool:
    return {"user", "assistant"} <= roles


def _without_settings(lines: list[_Line]) -> list[_Line]:
    """Where `User:` opens the turns, a reply's `user: root` is a line of its text."""
    roles = [mark["name"] for *_, mark in lines if mark and _names_a_role(mark)]
    if not roles or roles[0].islower():
        return lines
    capitalised = {_ROLES[name.casefold()] for name in roles if not name.islower()}
    if not {"user", "assistant"} <= capitalised:
        return lines

    def is_setting(mark: re.Match[str] | None) -> bool:
        if not (mark and _names_a_role(mark) and mark["name"].islower()):
            return False
        return len(mark.string[mark.end() :].split()) <= 1 and not _stamp(mark)

    return [(line, is_code, None if is_setting(mark) else mark) for line, is_code, mark in lines]


def _names_a_role(mark: re.Match[str]) -> bool:
    return (mark["name"] or "").casefold() in _ROLES and _introduces(mark)


def _marked(text: str, longer_names: set[str]) -> Iterator[_Line]:
    def longer(line: str) -> re.Match[str] | None:
        mark = names.mark(line) if longer_names else None
        return mark if mark and mark["name"].casefold() in longer_names else None

    lines = [line.rstrip() for line in text.split("\n")]
    marks = [_LINE.match(line) or longer(line) for line in lines]
    # A speaker's name may stand before a fence.
    said = (line[mark.end() if mark else 0 :] for line, mark in zip(lines, marks, strict=True))
    blocks = markdown.fences("\n".join(said))
    # With a fence left open, there is no telling which lines are code.
    is_paired = all(is_closed for _, is_closed in blocks)
    code = {n for block, _ in blocks if is_paired for n in block[1:]}
    for n, line in enumerate(lines):
        yield line, n in code, None if n in code else marks[n]


def _is_a_title(turn: _Turn) -> bool:
    return len(turn.lines) == 1 and turn.lines[0].startswith("#")


def _speakers(marks: list[re.Match[str]]) -> set[str]:
    """Roles, and people. In a chat with an assistant, only a name with a time is a person's."""
    named = [mark for mark in marks if mark["name"] and _introduces(mark)]
    turns = Counter(mark["name"].casefold() for mark in named if mark["colon"])
    roles = {name for mark in named if (name := mark["name"].casefold()) in _ROLES}
    people = {mark["name"].casefold() for mark in named if _stamp(mark)}
    if not {"user", "assistant"} <= set(map(_ROLES.get, roles)):
        counts = [count for name, count in turns.items() if not _LABELS.fullmatch(name)]
        if people or len(counts) > 1 or max(counts, default=0) > 1:
            people |= {m["name"].casefold() for m in named if m["colon"] and _is_a_name(m, turns)}
        roles = roles if len(roles | people) > 1 or roles & turns.keys() else set()
    return roles | {name for name in people if not _LABELS.fullmatch(name)}


def _is_a_name(mark: re.Match[str], turns: Counter[str]) -> bool:
    says_something = bool(mark.string[mark.end() :])
    return turns[mark["name"].casefold()] > 1 or (mark["name"].istitle() and says_something)


def _introduces(mark: re.Match[str]) -> bool:
    return bool(mark["colon"] or mark["heading"] or mark.string.startswith("**"))


def _stamp(mark: re.Match[str]) -> str | None:
    return mark["before"] or mark["after"]
