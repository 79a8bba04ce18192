"""For Claude Code's hooks, which can add to a context but cannot replace it."""

import time
from dataclasses import replace
from typing import Annotated

from agent_sdk import models
from hub import formats
from hub.admin.transcripts import claude_code, records_in
from hub.admin.transcripts.transcript import Transcript
from hub.directory.access import Access
from hub.formats import messages
from hub.memory import origins, rules
from hub.memory.origins import Heartbeats
from hub.notes.digest import Digest
from hub.notes.handoff import handoff
from hub.notes.heeding import heeding
from hub.notes.overview import crystal_news, overview
from hub.notes.profile import profile
from hub.notes.reminders import MemoryLookup, reminders, today
from hub.notes.rules import RuleList
from hub.notes.team_notes import TeamNotes
from hub.operations.ingest import append
from hub.operations.operation import SESSION, Call, operation, plain
from hub.settings import Settings
from hub.text import tokens
from hub.text.redaction import redact
from hub.text.tokens import capped
from hub.text.validation import Request, Scoped, text
from hub.window.layout import Layout
from hub.window.state import State
from vaults.provenance import Sourced
from vaults.vault import Session

_PATH = f"{SESSION}/hooks"
_ROOM, _NEWS = 4000, 400
_SAID, _RULES_AND_SAID = 600, 1120
_BRIEFING, _REMINDER = 1400, 1100  # Tokens. Both together stay under a hook's 10,000 characters.


class Hook(Request):
    """What every hook may say."""

    cwd: Annotated[str, *text(4096, 0)] = ""
    """The working folder. It becomes the project of a session that has none yet."""


class Archive(Hook):
    """New lines of a transcript."""

    records: str
    """Whole lines of the transcript. One that is known is skipped."""
    reply: Annotated[str, *text(2_000_000, 0)] = ""
    """The model's last reply. It is kept until the transcript has it too."""


class Brief(Hook):
    """The occasion for a briefing."""

    compacted: bool = False
    """Whether the host has just compacted, so that what came before is out of view."""
    child: bool = False
    """Whether it is for a sub-agent."""


class Remind(Hook):
    """The prompt that the user has just typed."""

    prompt: Annotated[str, *text(10_000_000, 0)]


@operation(f"POST {_PATH}/archive", Access.OWNER, writes=True)
def hook_archive(call: Call, request: Archive, heartbeats: Heartbeats) -> models.Ingested:
    """Stores records of a Claude Code transcript. It is live, so its user's words give rules."""
    transcript, added, skipped = Transcript("hook", claude_code.NAME), 0, 0
    records = records_in(request.records, transcript) or []
    folders = (record["cwd"] for _, record in records if isinstance(record.get("cwd"), str))
    call = _in_project(call, next(folders, request.cwd))
    for place, record in claude_code.ordered(records):
        with transcript.reading(place, record):
            claude_code.read(record | {"sessionId": call.session_name}, transcript)
    for name, said in transcript.sessions.items():
        done = append(call.vault, heartbeats, name, said)
        added, skipped = added + done.added, skipped + done.skipped
    state = State.of(session := call.session())
    head = session.stream.head()
    if request.reply.strip():
        _await_reply(session, request.reply, heartbeats)
    # After a rewind, new events stand at positions that old ones had.
    rules.adopt(
        call.vault, session, session.stream.events(max(head.position - added, 0)) if head else []
    )
    state.admitted = head.position if head else 0
    state.through = min(state.through, max(state.admitted - added, 0))
    state.save(session)
    return models.Ingested(added=added, skipped=skipped, degraded=transcript.problems[:10])


@operation(f"POST {_PATH}/brief", Access.OWNER, writes=True)
def hook_brief(call: Call, request: Brief) -> models.Answer:
    """Gives a fresh context the date, the rules, what was said, the scratchpad and crystals."""
    call = _in_project(call, request.cwd)
    state = State.of(session := call.session())
    if request.compacted:
        state.through = state.admitted
        session.window.drop_notes(-1)
    shown, team = "" if request.child else _in_view(session, state), call.provide(TeamNotes)
    tasks: list[Sourced | str] = []
    if not request.child:
        tasks = [team.take_rules(session).ended, team.in_hand(session, shown, _NEWS)]
        tasks += [team.elsewhere(session), team.sent()] * (not shown)
    unseen = [rule for rule in session.rules.in_force() if not rule.is_in(shown)]
    listed, chosen = RuleList(call.vault, session.stream.id, unseen).section(_ROOM)
    said = Sourced()
    if request.compacted:
        limit = min(_SAID, _RULES_AND_SAID - tokens.count(listed.text))
        said = Digest(call.vault, session).section(
            state.through, limit, {r.statement for r in chosen}
        )
    elif not (request.child or state.has_begun):
        said = handoff(call.vault, session.stream, 2 * _ROOM)
    if not (request.child or shown):
        left = _BRIEFING - tokens.count((told := Sourced.join([listed, *tasks, said])).text)
        said = Sourced.join([said, profile(call.vault, session.stream.id, 6 * left, told.text)])
    spare = max(_BRIEFING - tokens.count(Sourced.join([listed, *tasks, said]).text), 0)
    known = overview(call.vault, _ROOM).changed(lambda text: capped(text, spare))
    date = today(call.scope)
    briefing = Sourced.join(["" if date in shown else date, listed, *tasks, said, known]).changed(
        lambda text: capped(text, _BRIEFING + 100)
    )
    if request.child:
        briefing = briefing.changed(redact)
    elif briefing.text:
        session.window.post("rebirth", briefing.text, briefing.sources, state.admitted)
    state.save(session)
    return _answer(call, state, briefing)


@operation(f"POST {_PATH}/remind", Access.OWNER)
def hook_remind(call: Call, request: Remind, settings: Settings) -> models.Answer:
    """Gives the team's news, and the rules, nudges and recall that bear on a prompt."""
    call = _in_project(call, request.cwd)
    memory = call.provide(MemoryLookup)
    prompt = origins.typed_text({"role": "user", "content": request.prompt})
    state = State.of(session := call.session())
    is_first = not state.has_begun
    asked = memory.request(session, prompt, state.admitted, state.asked, is_first=is_first)
    found = memory.look_up(asked, session, settings.recall) if prompt and asked else None

    def write() -> models.Answer:
        with heeding(call.vault, session, found) as withheld:
            return remind(withheld)

    def remind(withheld: Sourced) -> models.Answer:
        state = State.of(session)
        notes = _team_news(call.provide(TeamNotes), session, state)
        changes = Sourced.join([withheld, crystal_news(call.vault, session, state.sent_at)])
        notes |= {"withheld": changes} if changes.text else {}
        state.sent_at = time.time()
        if found:
            news = Sourced.join(notes.values()).text
            shown, most = (
                f"{_in_view(session, state)}\n{request.prompt}\n{news}",
                _REMINDER - tokens.count(news),
            )
            state.answer(found)
            notes |= reminders(call.vault, session, found, shown, state.through, _ROOM, most)
        for kind, note in notes.items():
            session.window.post(kind, note.text, note.sources, state.admitted)
        state.save(session)
        return _answer(call, state, Sourced.join(notes.values()))

    return call.once(["hook_remind", plain(request)], models.Answer, write)


def _await_reply(session: Session, text: str, heartbeats: Heartbeats) -> None:
    reply, stream = {"role": "assistant", "content": text}, session.stream
    words, known = (
        messages.reply_identity(reply),
        [*stream.awaited(), *filter(None, [stream.head()])],
    )
    if all(messages.reply_identity(event.body) != words for event in known):
        stream.await_reply(replace(origins.draft(reply, None, heartbeats), digest=words), None)


def _team_news(team: TeamNotes, session: Session, state: State) -> dict[str, Sourced]:
    tasks = Sourced.join(team.take_tasks(session, _NEWS))
    changes = team.rule_news(session, team.take_rules(session), tasks.text, _NEWS)
    reports, state.heard = team.reports(session, state.heard, _NEWS, is_new=not state.has_begun)
    changes = Sourced.join([changes, team.corrections(session)])
    notes = {"changes": changes, "tasks": tasks, "returns": Sourced.join(reports)}
    return {kind: note for kind, note in notes.items() if note.text}


def _in_project(call: Call, folder: str) -> Call:
    """The session stays in its first folder, wherever the model goes from there."""
    if call.scope.project or not folder:
        return call
    return call.within(replace(call.scope, project=Scoped.parse({"project": folder}).scope.project))


def _answer(call: Call, state: State, note: Sourced) -> models.Answer:
    call.quoted |= note.sources
    layout = Layout(formats.DEFAULT, state.mark, _ROOM)
    return models.Answer(text=note.text and layout.wrap("memory", note.text))


def _in_view(session: Session, state: State) -> str:
    """What the host's context has: all since it last compacted, and what the hub has added."""
    said = (messages.readable(event.body) for event in session.stream.events(state.through))
    return "\n".join([*said, *(note.text for note in session.window.notes(after=-1))])
