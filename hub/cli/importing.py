"""The command that brings in transcripts, kollab vaults and exports."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import typer

from agent_sdk import Agent, BadRequest, HubError, Unavailable
from agent_sdk.models import Message
from hub.admin import MANIFEST
from hub.cli.archives import upload
from hub.cli.options import Data, Encoding, Project, Url, User, open_hub, vault_to_fill
from hub.cli.terminal import Json, complain, content_of, explaining, show, suggesting_an_encoding
from vaults.text import counted, read_text

_BATCH_MESSAGES, _BATCH_BYTES = 500, 4 << 20
_TYPES_NAMED, _PROBLEMS_NAMED = 6, 10


@dataclass
class _Outcome:
    """What came of importing one file."""

    file: str
    format: str = ""
    sessions: list[str] = field(default_factory=list)
    added: int = 0
    skipped: int = 0
    other_records: dict[str, int] = field(default_factory=dict)
    torn: str | None = None
    problems: list[str] = field(default_factory=list)


def import_files(
    files: Annotated[
        list[Path],
        typer.Argument(
            help="Transcripts, a kollab vault's folder, or an export's.", show_default=False
        ),
    ],
    agent: Annotated[
        str | None, typer.Option(help="Whose vault. It is made if need be. An export has its own.")
    ] = None,
    user: User = None,
    project: Project = None,
    encoding: Encoding = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Import transcripts, or restore an export. A file that has grown adds only what is new."""
    outcomes = []
    for path in files:
        outcomes.append(outcome := _Outcome(str(path)))
        try:
            with explaining(), suggesting_an_encoding():
                if (path / MANIFEST).is_file() and (user or project):
                    raise BadRequest("An export has its own users and projects. Name none.")
                if (path / MANIFEST).is_file():
                    outcome.format = f"export, restored as {upload(path, agent, url, data)}"
                elif not agent and not path.is_file():
                    raise BadRequest(f"{path} has no {MANIFEST}. If it is no export, add --agent.")
                elif not agent:
                    raise typer.BadParameter("Say whose vault to fill.", param_hint="--agent")
                else:
                    read = _kollab if path.is_dir() else _transcript
                    vault = vault_to_fill(open_hub(url, data), agent)
                    read(path, vault.within(user=user, project=project), outcome, encoding)
        except Unavailable:
            raise
        except HubError as error:
            outcome.problems.append(str(error))
        _report(outcome, as_json)
    if as_json:
        show(outcomes, True, "")
    if any(outcome.problems for outcome in outcomes):
        raise typer.Exit(1)


def _transcript(path: Path, vault: Agent, outcome: _Outcome, encoding: str | None) -> None:
    from hub.admin import transcripts

    transcript = transcripts.read(content_of(path), str(path.resolve()), encoding)
    outcome.format, outcome.sessions = transcript.format, list(transcript.sessions)
    outcome.other_records = dict(transcript.other_records.most_common())
    outcome.problems, outcome.torn = transcript.problems, transcript.torn
    for session, messages in transcript.sessions.items():
        for batch in _batches(messages):
            done = vault.ingest(session, batch)
            outcome.added += done.added
            outcome.skipped += done.skipped


def _batches(messages: list[Message]) -> Iterator[list[Message]]:
    batch: list[Message] = []
    size = 0
    for message in messages:
        size += (own := len(json.dumps(message)))
        if batch and (size > _BATCH_BYTES or len(batch) == _BATCH_MESSAGES):
            yield batch
            batch, size = [], own
        batch.append(message)
    yield batch


def _kollab(folder: Path, vault: Agent, outcome: _Outcome, encoding: str | None) -> None:
    from hub.admin.transcripts import kollab

    files = {path.name.lower(): path for path in folder.iterdir()}
    crystallized, scratchpad = files.get("crystallized.md"), files.get("scratchpad.md")
    if not (crystallized or scratchpad):
        raise BadRequest("The folder is no kollab vault and no export. Name the files in it.")
    listed = read_text(crystallized, encoding) if crystallized else ""
    crystals, outcome.problems = kollab.crystals(listed)
    notes = read_text(scratchpad, encoding).strip() if scratchpad else ""
    done = vault.import_crystals(crystals)
    outcome.format, outcome.added, outcome.skipped = "kollab", done.added, done.skipped
    if notes not in (old := vault.scratchpad().text):
        vault.write_scratchpad(notes, append=not notes.startswith(old))


def _report(outcome: _Outcome, as_json: bool) -> None:
    facts = [outcome.format]
    if not outcome.format.startswith("export"):
        what = counted(outcome.added, "crystal" if outcome.format == "kollab" else "message")
        facts.append(f"{what} added, {outcome.skipped} known already")
    if sessions := outcome.sessions:
        facts.append(f"in {counted(len(sessions), 'session') if sessions[1:] else sessions[0]}")
    if others := outcome.other_records:
        types = [f"{count} {type}" for type, count in others.items()]
        named = ", ".join(types[:_TYPES_NAMED]) + (", …" if types[_TYPES_NAMED:] else "")
        facts.append(f"{counted(sum(others.values()), 'other record')} ({named})")
    if outcome.format and not as_json:
        show(None, False, f"{outcome.file}: {'; '.join(facts)}")
    warn_of(outcome.file, outcome.problems, outcome.torn)


def warn_of(file: str, problems: list[str], torn: str | None) -> None:
    if torn:
        complain(f"{file}: {torn}, the last, breaks off and was left out.", "Warning")
    for problem in problems[:_PROBLEMS_NAMED]:
        complain(f"{file}: {problem.removesuffix('.')}.")
    if (more := len(problems) - _PROBLEMS_NAMED) > 0:
        complain(f"{file}: and {more} more.")
