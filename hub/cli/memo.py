"""The command that writes a handoff memo."""

from pathlib import Path
from typing import Annotated

import typer

from agent_sdk import BadRequest, NotFound
from agent_sdk.models import Message
from hub.cli.importing import warn_of
from hub.cli.options import Data, Encoding, Url, open_vault
from hub.cli.terminal import complain, content_of, harmless, suggesting_an_encoding
from hub.text.dates import FORMS, moment
from vaults.text import write_text


def memo(
    file: Annotated[
        Path | None,
        typer.Argument(help="A transcript. By default standard input.", show_default=False),
    ] = None,
    input: Annotated[Path | None, typer.Option(help="The same as FILE.")] = None,
    agent: Annotated[str | None, typer.Option(help="With --session: a stored session.")] = None,
    session: Annotated[str | None, typer.Option(help="The session's name.")] = None,
    output: Annotated[Path | None, typer.Option(help="By default standard output.")] = None,
    max_items: Annotated[int, typer.Option(min=1, help="The most under each heading.")] = 15,
    strict: Annotated[bool, typer.Option("--strict", help="Drop lines that have secrets.")] = False,
    since: Annotated[str | None, typer.Option(help=f"Only from then on: {FORMS}.")] = None,
    self_test: Annotated[
        bool, typer.Option("--self-test", help="Check redaction on built-in cases.")
    ] = False,
    encoding: Encoding = None,
    data: Data = None,
    url: Url = None,
) -> None:
    """Write a handoff memo: rules, decisions, open tasks, risks and facts. It needs no model."""
    from hub.notes.memos import markdown

    if self_test:
        return _test_redaction()
    if sum(map(bool, (file, input, agent))) > 1 or bool(agent) != bool(session):
        raise BadRequest("Give one source: a file, or both --agent and --session.")
    path, start = file or input or Path("-"), moment(since)
    if output and output.resolve() == path.resolve():
        raise BadRequest("The memo would overwrite its transcript. Choose another --output.")
    source = f"{agent}/{session}" if agent else "standard input" if path == Path("-") else path.name
    if agent and session:
        messages = _stored(agent, session, url, data)
    else:
        messages = _read(path, source, encoding)
    if start and not any(message.get("time") for message in messages):
        raise BadRequest(f"{source} has no times, so --since cannot be applied.")
    text = harmless(
        markdown.memo(messages, source, max_items=max_items, strict=strict, since=start)
    )
    if not output:
        return print(text, end="")
    try:
        return write_text(output, text)
    except OSError as error:
        raise BadRequest(f"{output} cannot be written: {error.strerror}.") from None


def _read(path: Path, source: str, encoding: str | None) -> list[Message]:
    from hub.admin import transcripts
    from hub.admin.transcripts.claude_code import without_rewound

    with suggesting_an_encoding():
        transcript = transcripts.read(content_of(path), source, encoding)
    warn_of(source, transcript.problems, transcript.torn)
    current = (m for name, m in transcript.sessions.items() if not name.endswith("-other-branches"))
    in_order = sorted(current, key=lambda messages: messages[0].get("time", ""))
    return [message for messages in in_order for message in without_rewound(messages)]


def _stored(agent: str, session: str, url: str | None, data: Path | None) -> list[Message]:
    if messages := open_vault(agent, url, data).session(session).history(times=True):
        return messages
    raise NotFound(f"{agent} has no session {session}. `crystal-hub context {agent}` lists them.")


def _test_redaction() -> None:
    from hub.text.redaction import cases

    failures = list(cases.failures())
    for failure in failures:
        complain(failure)
    total = len(cases.SECRETS) + len(cases.HARMLESS)
    print(f"{total - len(failures)} of {total} redaction cases hold.")
    raise typer.Exit(bool(failures))
