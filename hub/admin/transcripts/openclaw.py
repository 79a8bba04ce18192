"""OpenClaw's database of an agent, whose rows hold the records that pi writes as lines."""

import math
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path, PurePath
from typing import Any

from agent_sdk.errors import BadRequest
from hub.admin.transcripts import pi
from hub.admin.transcripts.compressed import MAGIC as PACKED
from hub.admin.transcripts.compressed import Unpacker
from hub.admin.transcripts.transcript import NoTranscript, Transcript
from hub.text.strict_json import loads

NAME = "OpenClaw database"
MAGIC = b"SQLite format 3\0"

_WAL_FLAG = slice(18, 19)
_Event = tuple[str, str, bytes]
"""Its session, its place and its JSON."""


def read(path: Path, transcript: Transcript, unpacker: Unpacker) -> None:
    try:
        with closing(_opened(path)) as database:
            # All is unpacked before any is parsed, so that too much is refused quickly.
            events = list(_events(database, path, transcript, unpacker))
    except sqlite3.Error as error:
        raise BadRequest(f"{path} cannot be read as a database: {error}.") from None
    seen = set()
    for session, place, data in events:
        with transcript.reading(place):
            record = _parsed(data)
            if record.get("kind") == "event":  # As a cold archive wraps it.
                record = _parsed(record["row"]["event_json"])
            key = session, record.get("id") or place
            if key in seen or ("kind" in record and "type" not in record):
                transcript.pass_over("archive", record.get("kind"))
                continue
            seen.add(key)
            transcript.turn_to(session)
            with transcript.reading(place, record):
                pi.read(record, transcript)


def _parsed(data: str | bytes) -> Any:
    return loads(data, "the event", math.inf)


def _opened(path: Path) -> sqlite3.Connection:
    with path.open("rb") as file:
        uses_a_log = file.read(_WAL_FLAG.stop)[_WAL_FLAG] == b"\2"
    # Without its log nobody has it open, and even a reader would leave a new log beside it.
    is_at_rest = uses_a_log and not Path(f"{path}-wal").exists()
    database = sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable={is_at_rest:d}", uri=True)
    database.row_factory = sqlite3.Row
    database.text_factory = bytes  # A row that is not UTF-8 then costs only itself.
    return database


def _events(
    database: sqlite3.Connection, path: Path, transcript: Transcript, unpacker: Unpacker
) -> Iterator[_Event]:
    database.execute("BEGIN")  # A session that is archived meanwhile is in one table or the other.
    listed = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    tables = {name for (name,) in listed}
    if b"transcript_events" not in tables:
        raise NoTranscript(f"{path} is a database, but has none of OpenClaw's transcripts.")
    for table in ("session_transcript_archives", "session_transcript_cold_archives"):
        rows = database.execute(f"SELECT * FROM {table}") if table.encode() in tables else ()
        for row in map(dict, rows):
            if row.get("reason") == b"deleted":
                transcript.pass_over("deleted session")
                continue
            with transcript.reading("an archive"):
                session, name = row["session_id"].decode(), row["archive_name"].decode()
                data = row["archive_blob"] or _cold_file(path, name, unpacker)
                data = _unpacked(data, name, unpacker)
                lines = enumerate(data.split(b"\n"), start=1)
                yield from ((session, f"line {n} of {name}", x) for n, x in lines if x.strip())
    for row in map(
        dict, database.execute("SELECT * FROM transcript_events ORDER BY session_id, seq")
    ):
        with transcript.reading("an event"):
            session = row["session_id"].decode()
            place = f"event {row['seq']} of {session}"
            yield session, place, _unpacked(row["event_json"] or row["event_zstd"], place, unpacker)


def _unpacked(data: bytes, what: str, unpacker: Unpacker) -> bytes:
    return unpacker.unpack(data, what) if data.startswith(PACKED) else unpacker.counted(data)


def _cold_file(database: Path, name: str, unpacker: Unpacker) -> bytes:
    folder = database.parent
    sessions = folder.parent / "sessions" if folder.name == "agent" else folder
    file = sessions / "cold" / PurePath(name).name
    try:
        unpacker.check(file.stat().st_size)
        return file.read_bytes()
    except OSError as error:
        raise BadRequest(f"{file} cannot be read: {error.strerror}.") from None
