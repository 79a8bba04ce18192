"""Finds secrets by their own shape, by the name they are assigned to, and by the words before.

Every repeat is bounded or possessive, so that time stays linear on any text.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple


class Secret(NamedTuple):
    """Where in a text a secret is, and of what kind."""

    start: int
    end: int
    kind: str


_VENDORS = (
    r"sk-(?=[\w-]{0,80}[\dA-Z])[\w-]{20,}+|[sr]k_(?:live|test)_\w{10,}+|whsec_\w{20,}+"
    r"|gh[pousr]_\w{20,}+|github_pat_\w{20,}+|glpat-[\w-]{16,}+|xox[abeprs]-[\w-]{10,}+"
    r"|xapp-\d-[\w-]{10,}+|A[KS]IA[A-Z\d]{16}\b|AIza[\w-]{30,}+|ya29\.[\w-]{20,}+"
    r"|(?:hf|npm|gsk|dop_v1|shpat|ch[ax])_[A-Za-z\d]{28,}+|(?:pypi|xai)-(?=\w{20})[\w-]{40,}+"
    r"|SG\.[\w-]{16,64}+\.[\w-]{16,}+|(?:bot)?\d{8,10}:AA[\w-]{30,}+"
)
_BASE64_LINE = r"(?=.{0,63}[a-z])(?=.{0,63}[G-Z])[A-Za-z\d+/]{64,76}+"
_SHAPES = [
    (kind, re.compile(pattern, re.ASCII))
    for kind, pattern in (
        (
            "PEM block",
            r"(-----BEGIN [A-Z\d ]{1,40}-----"
            r"(?:(?>(?:[^-]++|(?!-----)-)*)-----END [A-Z\d ]{1,40}-----"
            r"|(?>(?:(?>(?:\s++|\\n)*)[A-Za-z\d+/=]{16,}+)+)))",
        ),
        # A passage may be cut from the middle of a block.
        ("PEM block", rf"(?m)^({_BASE64_LINE}(?>(?:\r?\n{_BASE64_LINE})+)(?:\r?\n[\w+/=]++$)?)"),
        ("API key", rf"(?:(?<![\w-])|(?<=\\n))((?:{_VENDORS})(?>(?:\.[\w-]{{6,}}+)*))"),
        ("JWT", r"(?<![\w-])(eyJ[\w-]{5,}+\.[\w-]{2,}+\.[\w-]*+)"),
        (
            "password",
            r"://[^\s:/@<]{0,200}+:(?!\d+[/?]|[$<{])((?:(?!://|,\w{1,64}@)[^\s\"<>]){1,300})"
            r"@(?=[\w\[])",
        ),
        ("token", r"://((?=[a-zA-Z]*+\d)\w{20,200}+)@"),
        ("token", r"hooks\.slack\.com/services/([\w/]{20,}+)"),
        ("password", r"\bcurl\b.{0,300}? (?:-u|--user) ?[\"']?[^\s:]{1,80}:(?!\$)([^\s\"'<]++)"),
        ("password", r"\b(?:mysql\w*|mariadb)\b.{0,200}? -p(?![$<])([^\s\"']{3,}+)"),
        ("password", r"\b(?:sshpass|docker login)\b.{0,200}? -p ?[\"']?(?![$<])([^\s\"']++)"),
        ("password", r"(?i)\bidentified by '([^'<]{1,200}+)'"),
        (
            "password",
            r"(?im)^\W{0,8}+pass(?:word|phrase): ((?>(?:(?!the |is |a )[a-z]++ ?){3,8}))$",
        ),
        ("password", r"(?i)<(?:password|secret|token|api_?key)>([^<\s$]{3,200}+)</"),
        (
            "token",
            r"(?i)authorization\\?[\"']?\s{0,4}[:=]\s{0,4}\\?[\"']?(?:bearer|basic|token|bot) "
            r"([\w.~+/=-]{6,}+)",
        ),
        ("token", r"\b[Bb]earer ((?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{12,}+)"),
        ("cookie", r"(?i)\bcookie: ([\w.-]{1,80}+=[^\n\"'\\]++)"),
    )
]

_NAMES = {
    "password": r"pass(?:words?|wd|phrase|code)|(?<![a-z])pw|(?<=  )pass(?=:)"
    r"|парол[ьяюе]м?|пин-?код"
    r"|(?<=_)(?:pwd|pass)|(?<![a-z])(?:pwd|pass)(?==|[\"']:)",
    "token": r"token|токен(?:а|ом)?",
    "key": r"(?:api|access|secret|private|account|auth|license|master|signing|encryption)"
    r"[ _-]?keys?|(?-i:_KEY)|(?<![а-я])ключ(?:а|ом)?",
    "secret": r"secret(?:_key_base)?|credentials?|секрет",
}
_NAME = "(?:" + "|".join(f"(?P<{kind}>{name})" for kind, name in _NAMES.items()) + ")"
_FIELD = re.compile(rf"{_NAME}\Z", re.IGNORECASE)
_MENTION = re.compile(rf"{_NAME}(?:[_-]?\d{{1,2}})?(?![\w>])", re.IGNORECASE)
_VALUE = (
    r"(?:(?P<quote>\\?[\"'`])(?P<quoted>(?>(?:(?!(?P=quote))(?:\\.|[^\n])){1,4096}))(?P=quote)"
    r"|[«“](?P<typeset>[^\n»”]{1,200}+)[»”]"
    r"|(?P<bare>(?>(?:(?!</|\\[n\"]|[&;,]\w{1,40}=)[^\s\"'`]){1,4096})))"
)
_ASSIGNED = re.compile(
    rf"\\?[\"'\]*]{{0,2}}[ \t]{{0,40}}(?::=|=>|=(?!=)|:)\*{{0,2}}[ \t]{{0,40}}{_VALUE}"
)
_YAML_BLOCK = re.compile(
    r": ?[|>][+-]?\n(?P<indent> {1,40}+)(?P<value>.++(?>(?:\n(?P=indent).++)*))"
)
_STATED = re.compile(
    r"(?: [^\s.!?:<]{1,30}(?:\.\w{1,20}){0,3}){0,6}?"
    r"(?::| (?:is|was|to|[—–=-]|это|будет|был|на)(?: now| still| set to| теперь)?:?)"
    rf" {_VALUE}",
    re.IGNORECASE,
)
_FOLLOWING = re.compile(rf" {_VALUE}")
_VICINITY = re.compile(
    r"(?>(?:(?![.!?]\s)[^\n]){0,90})[^\s]{0,200}+"  # The rest of the sentence,
    r"(?>(?:(?:(?<=:)\n|\n\s{0,40}+(?=value\b|- \S++$)).{0,200}+){0,20})",  # and lines after it.
    re.MULTILINE,
)
_NAMED_AFTER = re.compile(r"(?<!\S)\S++(?= (?:is|as|—|это) (?:\w++ ){0,3}\Z)")
_WORD = re.compile(r"(?<![^\s\"'`(\[=|])[\w!@#$%^&*+-]{8,}+(?=[.,;]?(?:[\s\"'`)\]|\\]|\Z))")
_RUNS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+|[!@#$%^&*+]+")
_MIN_CHANGES = {"password": 3}
_FLAG = re.compile(r"--[\w-]*\Z")
_MORE_WORDS = re.compile(r"[ \t]+[\w<]")
_REFERENCE = re.compile(
    r"<REDACTED|[$%]\{|\$\(|\$[A-Z_]+$|\{\{|\{\w+\}$|<[\w -]+>$|[*x.…•]+$"
    r"|(?i:true|false|none|null|nil|undefined|str|string|int|bool|bytes|yes)$"
)
_CODE = re.compile(
    r"[A-Za-z_][\w.]*[(\[]|[A-Za-z_]+(?:\.[A-Za-z_]+)+(?:$|[),])|[a-z_]+\)|[a-z]+_[a-z_]+,"
    r"|~?\.{0,2}/[\w.-]+/|\w+://"
)
_LOOKED_UP = re.compile(r"[\w.]*(?:env|config|settings)\w*[.(\[]|~/|\./|\w+://", re.IGNORECASE)
_RANDOM = re.compile(
    r"(?=.*[^\W\d_])(?=.*(?:\d|[!@#$%^&*+].))\S{6}|(?=.*[a-z])(?=.+[A-Z])[A-Za-z]{20}"
)
_DIGEST = re.compile(r"[\da-f]{7,12}$|[\da-f]{40}$|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$")
_MEASURE = re.compile(r"v?[\d.,]+-?[a-z]{0,10}$|(?i:sha|aes|rsa|utf|base|oauth|ed)-?\d+$")
_COMPOUND = re.compile(r"[a-z]+\d*(?:[-_][a-z]+\d*)*[-_][a-z]{4,}$")
_STATE = re.compile(
    r"(?:[a-z][\w-]+(?:ed|ing|ly|able|sensitive)|(?:in)?(?:correct|valid|secure)|wrong|empty|weak|strong|short|long"
    r"|blank|optional|secret|safe|fine|ok|set|the|not|same|here|there|it|me|you|them|new|old|one"
    r"|lost|known|unknown|hidden|gone|below|above|reset|this|that|login|[а-яё]+)$",
    re.IGNORECASE,
)


def secrets_in(text: str) -> Iterator[Secret]:
    """They may overlap."""
    for kind, shape in _SHAPES:
        yield from (Secret(*found.span(1), kind) for found in shape.finditer(text))
    position = 0
    while mention := _MENTION.search(text, position):
        span = _value_after(text, mention)
        position = span[1] if span else mention.end()
        kind = mention.lastgroup or ""
        yield from (Secret(*found, kind) for found in [span, *_strays(text, mention)] if found)


def kind_of_field(name: str, value: str) -> str | None:
    """What kind of secret a field of JSON data holds, if it holds one."""
    kind = (named := _FIELD.search(name[-80:])) and named.lastgroup
    return kind if kind and _is_given(kind, value) else None


def _value_after(text: str, mention: re.Match[str]) -> tuple[int, int] | None:
    kind, at = mention.lastgroup or "", mention.end()
    if block := _YAML_BLOCK.match(text, at):
        return None if _REFERENCE.match(block["value"]) else block.span("value")
    if found := _ASSIGNED.match(text, at):
        start, end = _span(found)
        if _is_a_setting(mention, found) and _is_given(kind, found["bare"]):
            return found.span("bare")
        is_assignment = "=" in text[at:start]
        return (start, end) if _holds(kind, found, is_sure=is_assignment) else None
    if found := _FOLLOWING.match(text, at):
        value = text[slice(*_span(found))]
        is_flag = _FLAG.search(text, max(at - 40, 0), at) and not value.startswith("-")
        if _is_given(kind, value) if is_flag else _looks_random(value) and not _DIGEST.match(value):
            return _span(found)
    if found := _STATED.match(text, at):
        start, end = _span(found)
        # In "the token bug was fixed in commit: …" the hash is no token.
        is_other_id = start - at > len(" is set to ") and _DIGEST.match(text[start:end])
        if not is_other_id and _holds(kind, found, is_sure=False):
            return start, end
    return None


def _is_a_setting(mention: re.Match[str], assigned: re.Match[str]) -> bool:
    """Whether it is `NAME=value` as in an `.env` file, where a value is never code."""
    is_tight = assigned.start("bare") == mention.end() + 1 and assigned[0].startswith("=")
    return is_tight and mention[0].isupper() and not _LOOKED_UP.match(assigned["bare"])


def _strays(text: str, mention: re.Match[str]) -> Iterator[tuple[int, int]]:
    """However a sentence or a file is built, a jumble close to a secret's name is the secret."""
    after = _VICINITY.match(text, mention.end())
    before = _NAMED_AFTER.search(text, max(mention.start() - 100, 0), mention.start())
    least = _MIN_CHANGES.get(mention.lastgroup or "", 6)
    for found in filter(None, [after, before]):
        for word in _WORD.finditer(text, *found.span()):
            classes = _RUNS.findall(word[0])
            is_jumble = len(classes) >= least and _looks_random(word[0])
            if is_jumble and not _DIGEST.match(word[0]):
                yield word.span()


def _span(found: re.Match[str]) -> tuple[int, int]:
    """That of the value, without its quotes or the punctuation after it."""
    if bare := found["bare"]:
        return found.start("bare"), found.start("bare") + len(bare.rstrip(".,;:)]}?") or bare)
    return found.span("quoted" if found["quoted"] else "typeset")


def _holds(kind: str, found: re.Match[str], *, is_sure: bool) -> bool:
    """Unless the syntax `is_sure`, a bare word may be only the next word of the sentence."""
    start, end = _span(found)
    value = found.string[start:end]
    if not _is_given(kind, value) or _CODE.match(found["bare"] or ""):
        return False
    if is_sure or not found["bare"] or _looks_random(value):
        return True
    ends_clause = not _MORE_WORDS.match(found.string, end)
    return kind == "password" and ends_clause and not _STATE.match(value)


def _is_given(kind: str, value: str) -> bool:
    """Whether the value of a secret's name is the secret, and no count or reference."""
    if len(value) < 3 or _REFERENCE.match(value):
        return False
    return kind == "password" or (len(value) >= 6 and not _MEASURE.match(value)) or len(value) > 15


def _looks_random(value: str) -> bool:
    ordinary = _REFERENCE.match(value) or _CODE.match(value) or _MEASURE.match(value)
    ordinary = ordinary or _COMPOUND.match(value)
    return bool(_RANDOM.match(value[:200])) and not ordinary
