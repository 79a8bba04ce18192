"""Commands that look into an agent's memory and windows."""

from typing import Annotated, Literal

import typer

from agent_sdk import NotFound, Session
from agent_sdk.models import Hit, Mode, SessionInfo
from hub.cli.options import AgentName, Data, Url, User, open_vault
from hub.cli.rules import with_later
from hub.cli.terminal import Json, complain, show, table
from hub.text.dates import FORMS, moment
from vaults.text import shorten


def search(
    agent: AgentName,
    query: Annotated[list[str], typer.Argument(help="Plain text.", show_default=False)],
    limit: Annotated[int, typer.Option(help="The most hits.")] = 10,
    mode: Annotated[Mode, typer.Option(help="One method alone, or all fused.")] = "hybrid",
    kind: Annotated[
        Literal["crystal", "event"] | None, typer.Option(help="Only this kind.")
    ] = None,
    session: Annotated[str | None, typer.Option(help="Only this session.")] = None,
    since: Annotated[str | None, typer.Option(help=f"Only from then on: {FORMS}.")] = None,
    until: Annotated[str | None, typer.Option(help="Only before then.")] = None,
    min_score: Annotated[float | None, typer.Option(help="Only hits that score this much.")] = None,
    rerank: Annotated[
        bool, typer.Option("--rerank", help="Have a cross-encoder judge the best hits.")
    ] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show what each score is made of.")
    ] = False,
    user: User = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Search an agent's crystals, sessions and documents."""
    vault = open_vault(agent, url, data, user)
    found = vault.search(
        " ".join(query),
        limit=limit,
        mode=mode,
        kind=kind,
        session=session,
        since=moment(since),
        until=moment(until),
        min_score=min_score,
        rerank=rerank,
    )
    rows = (
        [_score(hit, explain), hit.id, _source(hit), shorten(hit.text, 240)] for hit in found.hits
    )
    show(found, as_json, table(["Score", "Id", "From", "Text"], rows, "Nothing matches."))
    for problem in found.degraded:
        complain(problem, "Warning")


def context(
    agent: AgentName,
    session: Annotated[
        str | None, typer.Argument(help="Without one, the sessions are listed.", show_default=False)
    ] = None,
    command: Annotated[
        list[str] | None,
        typer.Argument(
            help="Such as show, stats, pin TEXT or expand ID. `help` lists them.",
            show_default=False,
        ),
    ] = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """List an agent's sessions, or in one, run a /context command or expand an id."""
    vault = open_vault(agent, url, data)
    sessions: list[SessionInfo] = []
    while page := vault.sessions(limit=1000, offset=len(sessions)).sessions:
        sessions += page
    if session is None:
        rows = (
            [s.name, s.user, s.project, s.messages, f"{s.tokens} of {s.budget}", s.updated]
            for s in sessions
        )
        columns = ["Session", "User", "Project", "Messages", "Window", "Last active"]
        show(sessions, as_json, table(columns, rows, "No sessions."))
        return
    if session not in (known.name for known in sessions):
        raise NotFound(
            f"{agent} has no session {session}. `crystal-hub context {agent}` lists them."
        )
    words = " ".join(command or []).removeprefix("/context").split(" ")
    _run(vault.session(session), list(filter(None, words)) or ["show"], as_json)


def _run(session: Session, words: list[str], as_json: bool) -> None:
    match words:
        case ["show"]:
            items, rules = session.ledger(), session.rules()
            entries = ([i.id, i.kind, i.tokens, i.shown, i.decision, i.label] for i in items)
            columns = ["Item", "Kind", "Tokens", "Shown", "Decision", "Label"]
            show({"items": items, "rules": rules}, as_json, table(columns, entries, "No items."))
            if not as_json:
                rows = (
                    [
                        r.id + " (pinned)" * r.pinned,
                        "yes" if r.in_window else "no",
                        with_later(r),
                        f"{r.lifetime}: {r.why}",
                    ]
                    for r in rules
                )
                print()
                show(None, False, table(["Rule", "In window", "Text", "Why"], rows, "No rules."))
        case ["stats"] if as_json:
            show(session.stats(), True, "")
        case ["expand", id]:
            pages = [session.expand(id)]
            while pages[-1].next:
                pages.append(session.expand(id, lines=pages[-1].next))
            text = "".join(page.text for page in pages)
            show({"id": id, "text": text}, as_json, text)
        case _:
            text = session.command(" ".join(["/context", *words]))
            show({"text": text}, as_json, text)


def _score(hit: Hit, explain: bool) -> str:
    parts = sorted(hit.explanation.items(), key=lambda part: -abs(part[1])) if explain else []
    return "\n".join([f"{hit.score:.2f}", *(f"{part:+.2f} {name}" for name, part in parts)])


def _source(hit: Hit) -> str:
    if hit.kind == "crystal":
        return (
            f"crystal, by its version {hit.matched_version}" if hit.matched_version else "crystal"
        )
    if hit.file:
        return f"{hit.file}:{hit.line}" if hit.line else f"{hit.file}, page {hit.page}"
    session = f"{hit.speaker} in {hit.session}{' (abandoned)' * hit.abandoned}"
    return "\n".join(filter(None, [session, hit.project, " → ".join(hit.path)]))
