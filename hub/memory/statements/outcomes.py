"""What came of a turn, in the words of the reply that ended it."""

import re
from functools import lru_cache

from hub.memory.statements.subjects import subject_of
from hub.text.sentences import is_question, sentences
from vaults.text import shorten

_LONGEST = 200
_CLOSING = 2
_TELLING = 3  # The terms from which a sentence says more than "You are absolutely right."
_MARKUP = re.compile(r"\*\*|^#+ ")
_CHEER = re.compile(r"(?!done|yes|no|готово|да|нет)\w+!", re.IGNORECASE)
_CAVEAT = re.compile(
    r"\b(?:however|unfortunately|still (?:needs?|fail\w*|to do|open|missing)|not yet|unable to"
    r"|(?:I|we) (?:could|did|can|have)(?:n?'t| ?not)"
    r"|однако|к сожалению|не удалось|осталось|пока не)\b",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def outcome(reply: str) -> str:
    """Its first telling sentence, and one after it that qualifies it."""
    found = _sentences(reply)
    first = next((n for n, text in enumerate(found[:3]) if len(subject_of(text)) >= _TELLING), 0)
    caveats = (
        text for text in found[first + 1 :] if _CAVEAT.search(text) and not is_question(text)
    )
    opening, caveat = " ".join(found[: first + 1]), next(caveats, "")
    if ":\n" in opening and (asked := closing_question(reply)):
        # A question after a list shows that it was an offer, and that nothing was done yet.
        opening, caveat = opening.partition("\n")[0], caveat or asked
    return " […] ".join(shorten(text, _LONGEST) for text in (opening, caveat) if text)


@lru_cache(maxsize=1024)
def closing_question(reply: str) -> str:
    """What a short answer such as "Yes" is an answer to."""
    return shorten(next(filter(is_question, reversed(_sentences(reply)[-2:])), ""), _LONGEST)


def closing_sentences(reply: str) -> list[str]:
    """Gives a reply's last and first sentences, where it proposes a step or reports one done."""
    found = _sentences(reply)
    return [shorten(text, 2 * _LONGEST) for text in found[:-_CLOSING][:1] + found[-_CLOSING:]]


def _sentences(reply: str) -> list[str]:
    """Neither a title nor a cheer says what happened."""
    prose = re.sub(r"(?m)^#{1,6} .*", "", reply)
    found = [_MARKUP.sub("", text) for text in sentences(prose)]
    return [text for text in found if not _CHEER.fullmatch(text)] or found
