"""What is the user's own. Windows, hooks, imports and memos all ask here."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from agent_sdk.models import Message
from hub.formats.content import blocks
from hub.formats.messages import parts
from hub.memory import origins
from hub.text.sentences import sentences
from vaults.pacing import paced, remembered
from vaults.sessions.events import Origin

_OWN_TAGS = "task|user_query|user_message|feedback|answer|instructions|rules|constraints"
_OWN_TAG = re.compile(rf"</?(?:{_OWN_TAGS})>")
_CLOSING_TAG = re.compile(r"</([\w-]+)>")
_OPENING_TAG = re.compile(r"^[ \t]*<([a-zA-Z][\w-]*)(?: [^<>\n]*)?>", re.MULTILINE)

_HEADER = r"(?:from|to|cc|subject|sent|date|от|кому|тема|дата):.*\n\n?"
_MAIL = re.compile(
    rf"^(?:(?=(?:.*\n){{0,3}}(?:.*@|subject:|тема:))(?:{_HEADER}){{2}}"
    r"|[^\w\n]{0,40}(?:(?:begin )?forwarded|original|пересланное) (?:message|сообщение).*"
    r"|on .{5,100} wrote:$)",
    re.IGNORECASE | re.MULTILINE,
)
# A user may greet the model too, but not in the middle of a message, and without signing it.
_GREETING = re.compile(
    r"(?:^(?:dear|уважаем\w+)|(?<=\n)(?:hi|hello|hey|здравствуйте))\b[^\n.?]{0,40}[,!]$",
    re.IGNORECASE | re.MULTILINE,
)
_SIGNATURE = re.compile(
    r"^(?:(?:\w+ )?regards|sincerely|best(?: wishes)?,|cheers,|yours \w+,|thanks,$|с уважением)"
    r".*(?:\n.+)*(?:\n\s*p\.? ?s\b.*(?:\n.+)*)*",
    re.IGNORECASE | re.MULTILINE,
)
_A_TEXT = (
    r"e-?mails?|mail|letter|message|text|article|post|review|comment|ticket|transcript|paragraph"
    r"|passage|notice|contract|clause|tweet|thread|readme|письмо|сообщение|текст|стать[яю]|отзыв"
)
_WORK_ON_TEXT = (
    r"translate|summari[sz]e|sum up|proofread|paraphrase|rephrase|reword|tl;?dr|spell-?check"
    rf"|(?:rewrite|перепиши\w*|(?:reply|respond) to)(?=(?: \w+){{0,2}} (?:{_A_TEXT})\b|(?: this)?:)"
    r"|переведи\w*|перескажи\w*|резюмируй\w*|вычитай\w*"
)
_HANDED_OVER = re.compile(
    rf"\b(?:(?:{_WORK_ON_TEXT})\b[^\n.:]{{0,80}}:"
    rf"|(?:{_WORK_ON_TEXT})\b[^\n.:]{{0,40}}\b(?:this|following|below|это|этот)\b"
    r"[^\n.:]{0,60}\.?\n"
    r"|(?:this|these|the following|here(?: i|')s|i (?:got|received|found)|вот|это)"
    rf"(?: \w+){{0,2}} (?:{_A_TEXT})\b[^\n.:]{{0,60}}:"
    r"|(?<!\bi )(?<!\bwe )(?<!\bя )"
    r"(?:wrote|writes|replied|sent(?: me| us)?(?: this)?|should say|написал[аи]?):"
    r"|(?<!\bi )(?<!\bwe )(?P<briefly>says|said|пишет):)",
    re.IGNORECASE,
)
_BRIEF = re.compile(r'\s*"[^"]{0,2000}"|\s*\n(?:.+\n?)*|.*?(?:[.!?](?= )|$)', re.MULTILINE)
_HANDED_OVER_ABOVE = re.compile(rf"\n(?=.*\b(?:{_WORK_ON_TEXT})\b.*\b(?:above|выше)\b.*\Z)", re.I)
_DELIMITED = re.compile(
    r'\s*(?:("""|---+(?!\n\w+: )(?!-)|===+|```|~~~)[\s\S]*?\1|"[^"]*"|“[^”]*”|«[^»]*»|(?:>.*\n?)+)'
)

_SECTION = re.compile(r"^\[[^\[\]\n]{8,100}\]$\n", re.MULTILINE)
_TIME = r"[\[(]?(?:[\d./-]{6,10},? )?\d\d?:\d\d(?::\d\d)?(?: ?[APap][Mm])?[\])]?"
_CHAT_LINE = re.compile(
    rf"^(?P<before>{_TIME}(?: -)? )?(?P<name>@\w+|[A-ZА-ЯЁ][a-zа-яё]+(?: [A-ZА-ЯЁ][\w.]*)?)"
    rf"(?P<after> {_TIME})?: (?=\S).*",
    re.MULTILINE,
)
_OF_A_CHAT = re.compile(
    r"\?|\b(?:chat|thread|slack|conversation|channel|group|log|they|said|чат\w*|переписк\w+)\b",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?:note|rule|important|update|todo|task|goal|context|also|reminder|warning|decision|decided"
    r"|risk|fact|link|question|answer|expected|actual|problem|first|second|third|next|then|done"
    r"|remember|correction|actually|constraint|deadline|budget|style|format|tone|language|me"
    r"|owner|status|blocker|risks|action|agreed|password|token"
    r"|важно|правило|задача|решение|риск|ссылка|запомни|срок)s?(?: \w+)?",
    re.IGNORECASE,
)

_QUESTION_TOOL = re.compile(
    r"(?:ask|request|get)_?(?:the_?)?(?:user|human|followup)_?(?:question|input)?s?|clarify|question",
    re.IGNORECASE,
)
_PAIRED_ANSWER = re.compile(r'"[^"\n]*"="(.*?)"(?=[,.] ["A-Z]|[,.]?\s*\Z)', re.DOTALL)
# Claude Code's words for a call that the user refused, and the note that it may add to theirs.
_REFUSAL = re.compile(
    r"The user doesn't want to [^\n]{0,300}the user said:\s*(.*?)(?:\n\nNote: The user's .*)?\Z",
    re.DOTALL,
)
_ANSWER_FIELD = re.compile("answer|response", re.IGNORECASE)


def own_sentences(message: Message, origin: Origin, cause: Message | None) -> list[str]:
    return [sentence for text in own_texts(message, origin, cause) for sentence in _sentences(text)]


@remembered
def _sentences(text: str) -> list[str]:
    return list(paced(sentences(text)))


def own_texts(message: Message, origin: Origin, cause: Message | None) -> list[str]:
    """`cause` is the model's last message before it, whose call it may answer."""
    texts = list(_answers(message, cause))
    if origin == "user":
        texts.append(own_text(origins.typed_text(message)))
    return texts


@remembered
def own_text(typed: str) -> str:
    """Less what the user only passes on. Where that has no clear end, it takes the rest."""
    text = _without_chat(_without_elements(_OWN_TAG.sub("\n", typed)))
    if above := _HANDED_OVER_ABOVE.search(text, max(len(text) - 300, 0)):
        return text[above.end() :]
    kept, position = [], 0
    signed = max((signature.start() for signature in _SIGNATURE.finditer(text)), default=0)
    starts = [*_MAIL.finditer(text), *_GREETING.finditer(text, 0, signed)]
    for start in sorted([*starts, *_HANDED_OVER.finditer(text)], key=re.Match.start):
        if start.start() >= position:
            kept.append(text[position : start.end() if start.re is _HANDED_OVER else start.start()])
            end = (_BRIEF if start.lastgroup == "briefly" else _DELIMITED).match(text, start.end())
            end = end or _SIGNATURE.search(text, start.end())
            position = end.end() if end else len(text)
    return "\n\n".join([*kept, text[position:]])


def _without_elements(text: str) -> str:
    """Hosts and people both put what they attach between tags."""
    kept, position = [], 0
    last_closed = {tag[1]: tag.start() for tag in _CLOSING_TAG.finditer(text)}
    for tag in _OPENING_TAG.finditer(text):
        if tag.start() >= position and last_closed.get(tag[1], -1) >= tag.end():
            kept.append(text[position : tag.start()])
            position = text.index(f"</{tag[1]}>", tag.end()) + len(f"</{tag[1]}>")
    return "\n\n".join([*kept, text[position:]])


def _without_chat(text: str) -> str:
    """A host that adds a group's chat puts the message that is to be answered last."""
    *earlier, last = _SECTION.split(text)
    if len(earlier) > 1 and any(map(_CHAT_LINE.search, earlier)):
        speaker = _CHAT_LINE.match(last)
        return last[last.index(": ") + 2 :] if speaker else last
    lines = [line for line in _CHAT_LINE.finditer(text) if not _LABEL.fullmatch(line["name"])]
    # A mail's header looks like a chat, and is needed to find the mail.
    lines = [line for line in lines if not re.match(_HEADER, f"{line[0]}\n", re.IGNORECASE)]
    # "Frontend: …" and "Backend: …" are no speakers, unless more than their form says so.
    takes_turns = len({line["name"] for line in lines}) < len(lines)
    is_chat = len(lines) > 1 and (takes_turns or _OF_A_CHAT.search(_CHAT_LINE.sub("", text)))
    if is_chat or any(line["before"] or line["after"] or earlier for line in lines):
        others = {line[0] for line in lines}
        return _CHAT_LINE.sub(lambda line: "" if line[0] in others else line[0], text)
    return text


def _answers(message: Message, cause: Message | None) -> Iterator[str]:
    """What the user replied to a host's question tool, or typed when refusing a call."""
    results = [part for part in parts(message) if part.kind == "result"]
    calls = parts(cause) if cause and results else []
    asked = {call.call for call in calls if _QUESTION_TOOL.fullmatch(call.tool)}
    for result in results:
        # A file or a page may hold the same words, but its result is no error.
        if (refusal := _REFUSAL.match(result.text)) and _is_an_error(message, result.call):
            yield own_text(refusal[1])
    for result in (result for result in results if result.call in asked):
        given: Any = result.text
        with suppress(ValueError, RecursionError):
            given = json.loads(given)
        if isinstance(given, dict):
            yield from _answer_fields(given, is_answer=False)
        elif not _is_an_error(message, result.call):
            yield from map(own_text, _PAIRED_ANSWER.findall(result.text) or [result.text])


def _answer_fields(value: Any, *, is_answer: bool) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _answer_fields(inner, is_answer=is_answer or bool(_ANSWER_FIELD.search(key)))
    elif isinstance(value, list):
        for inner in value:
            yield from _answer_fields(inner, is_answer=is_answer)
    elif is_answer and isinstance(value, str):
        yield own_text(value)


def _is_an_error(message: Message, call: str | None) -> bool:
    """Then the words are the host's, such as that the user declined to answer."""
    return any(block.get("is_error") and call in block.values() for block in blocks(message))
