"""What a new session is told of the last one: what was asked, and how its last reply ended."""

from hub.formats.messages import call_ids, spoken
from hub.memory.labels import is_small_talk, tells
from hub.memory.statements.followers import Followers, later_lines, one_line
from hub.memory.statements.subjects import subject_of
from hub.notes.recall import label
from hub.text import tokens
from hub.text.dates import age
from hub.text.sentences import sentences
from vaults.provenance import Sourced
from vaults.sessions.events import Event
from vaults.sessions.stream import Stream
from vaults.statements import Statement
from vaults.text import shorten
from vaults.vault import Vault

_SHARE, _MOST = 0.06, 400
_SESSIONS = 20  # The latest, among which one that was more than small talk is sought.
_TURNS = 8  # At each end of it, among which a request is sought.
_TELLING_TERMS = 5
_FRAME = 40  # Tokens for the heading.


def handoff(vault: Vault, session: Stream, room: int) -> Sourced:
    limit = max(min(int(room * _SHARE), _MOST) - _FRAME, 0)
    for name in vault.streams.last_spoken_in(_SESSIONS) if limit else ():
        stream = vault.streams.find(name)
        if stream.id != session.id and (requests := _requests(vault, stream)):
            return _worded(vault, stream, requests, limit)
    return Sourced()


def _requests(vault: Vault, stream: Stream) -> list[list[Statement]]:
    """Gives the first, the most telling and the last message that is more than small talk."""
    head = stream.head()
    ends = stream.turns_around(0, _TURNS) + stream.turns_around(
        head.position if head else 0, _TURNS
    )
    said: dict[int, list[Statement]] = {}
    statements = vault.statements.of_events({event.number for event in ends})
    ended = vault.rules.ended(statements)
    for one in statements:
        if not (one.number in ended or is_small_talk(one.text, one.tells)):
            said.setdefault(one.event, []).append(one)
    worths = {event: max(map(_worth, some)) for event, some in said.items()}
    # A pleasantry may be too long to be small talk, and still say far less than the rest.
    kept = [event for event in said if worths[event] >= max(worths.values()) / 3]
    chosen = {*kept[:1], *kept[-1:], *sorted(kept, key=worths.__getitem__)[-1:]}
    return [said[event] for event in kept if event in chosen]


def _worth(one: Statement) -> float:
    return min(len(subject_of(one.text)), _TELLING_TERMS) * (1 + tells(one.text, one.tells))


def _worded(vault: Vault, stream: Stream, requests: list[list[Statement]], limit: int) -> Sourced:
    asked = [_request(vault, some, limit // (len(requests) + 1)) for some in requests]
    if not (used := tokens.count(Sourced.join(asked).text)):
        return Sourced()
    last = requests[-1][0]
    lines = [*asked, _ending(vault, stream, last, limit - used)]
    heading = (
        f"Your last session{vault.scope.elsewhere(stream.scope.project)}, {age(last.time)}: "
        "what it was about, and how it ended. This is background, and no new request:"
    )
    text = "\n".join(filter(None, [heading, *(line.text for line in lines)]))
    return Sourced.of(text, Sourced.join(lines).sources)


def _request(vault: Vault, said: list[Statement], limit: int) -> Sourced:
    """Its first sentences, each with what later changed it or not at all."""
    followers = Followers(vault.statements.followers, (one.number for one in said))
    for count in range(len(tokens.fitting((one.text for one in said), limit)) or 1, 0, -1):
        shown = said[:count]
        later = [one for one in followers.of(*(s.number for s in shown)) if one not in shown]
        if vault.streams.withheld(one.event for one in (*shown, *later)):
            continue
        changes = later_lines(later)
        if tokens.count(changes.text) <= limit:
            text = shorten(" ".join(one.text for one in shown), 4 * limit)
            text += " […]" * (count < len(said)) + changes.text
            speaker = one_line(said[0].speaker or "User")
            speaker += ", in a role-play" * (said[0].frame == "fiction")
            text = f"{label(vault.scope, said[0])}, {speaker}: {text}"
            return Sourced.of(text, [said[0].source, *changes.sources])
    return Sourced()


def _ending(vault: Vault, stream: Stream, request: Statement, limit: int) -> Sourced:
    last = stream.last_from("user")
    reply = last and stream.reply_to(last)
    if last and last.number != request.event and (not reply or _is_a_courtesy(reply)):
        reply = stream.reply_to(vault.streams.numbered([request.event])[request.event])
    if not reply or vault.streams.withheld([reply.number]):
        return Sourced()
    if call_ids(reply.body) or vault.streams.commands([reply.number]):
        return Sourced("You had not finished your reply.")
    said = list(map(one_line, sentences(spoken(reply.body))))
    closing = tokens.fitting(reversed(said), limit)[::-1]
    text = " ".join(["[…]"] * (len(closing) < len(said)) + closing)
    return Sourced.of(f"{label(vault.scope, reply)}, You: {text}" if closing else "", [reply.id])


def _is_a_courtesy(reply: Event) -> bool:
    """After "Go on" the work went on, but what answers "Thanks" says nothing of it."""
    said = sentences(spoken(reply.body))
    return not call_ids(reply.body) and all(is_small_talk(text, None) for text in said)
