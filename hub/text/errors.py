"""Finds the lines in which a program reports an error."""

import re

_ERROR = re.compile(
    r"^[^\w\n]{0,8}(?:E +|npm |\[?\d[\d:.TZ -]{5,30}\]? +)?(?:\S{1,120}: ){0,2}"
    r"(?:[\w.]*(?:Error|Exception|[Ee]rrors?\.\w+)"
    r"|error(?:\[\w+\]| \w+\d)?|ERROR|ERR!|fatal|FATAL|panic)"
    r"\]?:? +\S[^\n]{9,}",
    re.MULTILINE,
)
_READ, _LONGEST, _MOST = 4000, 300, 2


def errors_in(output: str) -> list[str]:
    """The last few, since a traceback ends with its cause."""
    ends = output if len(output) < 2 * _READ else f"{output[:_READ]}\n{output[-_READ:]}"
    lines = (found[0].strip()[:_LONGEST] for found in _ERROR.finditer(ends))
    return list(dict.fromkeys(lines))[-_MOST:]
