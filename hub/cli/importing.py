"""The command that brings in transcripts, kollab vaults and exports."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent_sdk import Agent, BadRequest, HubError, Unavailable
from agent_sdk.models import Message
from hub.admin import MANIFEST
from hub.cli.archives import upload
from hub.cli.options import Data, Encoding, Project, Url, User, open_hub, vault_to_fill
from hub.cli.terminal import Json, complain, content_of, explaining, show, suggesting_an_encoding
from vaults.text import counted, read_text

if TYPE_CHECKING:
    from hub.admin.transcripts.transcript import Transcript

_BATCH_MESSAGES, _BATCH_BYTES = 500, 4 << 20
_TYPES_NAMED, _PROBLEMS_NAMED = 6, 10
_KOLLAB_FILES = {"crystallized.md", "scratchpad.md"}
_NOTHING_FOUND = "The folder has no transcripts, and is no kollab vault and no export."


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
    passed_over: str | None = None
    """Why a file that was found in a folder is not taken for a transcript."""
    problems: list[str] = field(default_factory=list)


def import_files(
    files: Annotated[
        list[Path],
        typer.Argument(
            help="Transcripts, or a folder: of them, a kollab vault or an export.",
            show_default=False,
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
    outcomes: list[_Outcome] = []

    def vault() -> Agent:
        if not agent:
            raise typer.BadParameter("Say whose vault to fill.", param_hint="--agent")
        return vault_to_fill(open_hub(url, data), agent).within(user=user, project=project)

    opened = cache(vault)
    for path in files:
        found: list[Path] = []
        with _importing(path, outcomes, as_json) as outcome:
            if (path / MANIFEST).is_file() and (user or project):
                raise BadRequest("An export has its own users and projects. Name none.")
            if (path / MANIFEST).is_file():
                outcome.format = f"export, restored as {upload(path, agent, url, data)}"
            elif not agent and not path.is_file():
                raise BadRequest(f"{path} has no {MANIFEST}. If it is no export, add --agent.")
            elif not path.is_dir():
                _ingest(opened(), _transcript(path, encoding), outcome)
            elif _KOLLAB_FILES & {file.name.lower() for file in path.iterdir()}:
                _kollab(path, opened(), outcome, encoding)
            else:
                found = _files_in(path)
        for file in found:
            with _importing(file, outcomes, as_json) as outcome:
                if transcript := _if_a_transcript(file, outcome, encoding):
                    _ingest(opened(), transcript, outcome)
        if found and all(outcome.passed_over for outcome in outcomes[-len(found) :]):
            with _importing(path, outcomes, as_json):
                raise BadRequest(_NOTHING_FOUND)
    if as_json:
        show(outcomes, True, "")
    if any(outcome.problems for outcome in outcomes):
        raise typer.Exit(1)


@contextmanager
def _importing(path: Path, outcomes: list[_Outcome], as_json: bool) -> Iterator[_Outcome]:
    """Reports on one file, whose failure does not stop the others."""
    outcome = _Outcome(str(path))
    try:
        with explaining(), suggesting_an_encoding():
            yield outcome
    except Unavailable:
        raise
    except HubError as error:
        outcome.problems.append(str(error))
    if outcome.format or outcome.problems or outcome.passed_over:  # A folder's files have theirs.
        outcomes.append(outcome)
        _report(outcome, as_json)


def _files_in(folder: Path) -> list[Path]:
    from hub.admin.transcripts.folders import files_in

    if not (found := list(files_in(folder))):
        raise BadRequest(_NOTHING_FOUND)
    return found


def _transcript(path: Path, encoding: str | None) -> "Transcript":
    from hub.admin import transcripts

    if path.is_file():
        return transcripts.read_file(path, encoding)
    return transcripts.read(content_of(path), str(path.resolve()), encoding)


def _if_a_transcript(path: Path, outcome: _Outcome, encoding: str | None) -> "Transcript | None":
    """Any text can be read as a user's words, so a file that was only found must show a chat."""
    from hub.admin.transcripts import plain
    from hub.admin.transcripts.transcript import NoTranscript

    try:
        transcript = _transcript(path, encoding)
    except NoTranscript as error:
        outcome.passed_over = str(error)
        return None
    roles = {message["role"] for session in transcript.sessions.values() for message in session}
    if transcript.format == plain.NAME and not {"user", "assistant"} <= roles:
        outcome.passed_over = f"{path} is no chat with an assistant. Name it to import it."
        return None
    return transcript


def _ingest(vault: Agent, transcript: "Transcript", outcome: _Outcome) -> None:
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
    if outcome.passed_over and not as_json:
        show(None, False, f"Passed over: {_about(outcome.file, outcome.passed_over)}")
    warn_of(outcome.file, outcome.problems, outcome.torn)


def warn_of(file: str, problems: list[str], torn: str | None) -> None:
    if torn:
        complain(f"{file}: {torn}, the last, breaks off and was left out.", "Warning")
    for problem in problems[:_PROBLEMS_NAMED]:
        complain(_about(file, problem))
    if (more := len(problems) - _PROBLEMS_NAMED) > 0:
        complain(f"{file}: and {more} more.")


def _about(file: str, problem: str) -> str:
    """A sentence that names the file once, as the user did."""
    problem = f"{problem.removesuffix('.')}."
    for name in (str(Path(file).resolve()), file):
        if problem.startswith((f"{name} ", f"{name}:", f"{name},")):
            return file + problem.removeprefix(name)
    return f"{file}: {problem}"
