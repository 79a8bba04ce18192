"""Format 2 of `vault.db`: the table of provenance.

Format 1 recorded no sources, but named them in what it wrote. This reads them from there, once.
"""

import re
import sqlite3

_SCRIPT = """
CREATE TABLE provenance (
    kind TEXT NOT NULL, copy TEXT NOT NULL, source TEXT NOT NULL, PRIMARY KEY (kind, copy, source)
) WITHOUT ROWID;
CREATE TRIGGER note_deleted AFTER DELETE ON notes
    BEGIN DELETE FROM provenance WHERE kind = 'note' AND copy = CAST(old.id AS TEXT); END;
CREATE TRIGGER receipt_deleted AFTER DELETE ON receipts
    BEGIN DELETE FROM provenance WHERE kind = 'receipt' AND copy = old.key; END;

INSERT INTO provenance
    SELECT 'rule', id, 'task' FROM rules WHERE event IS NULL AND pinned_by IS NULL;
INSERT INTO provenance
    SELECT 'event', e.id, message_id || '/task' FROM events e JOIN streams s ON s.id = stream
    WHERE s.name = 'hub://returns';
INSERT INTO provenance
    SELECT DISTINCT 'stream', s.name,
        substr(s.name, 1, instr(s.name, '/')) || 'session:'
            || substr(s.name, instr(s.name, '/') + 1)
    FROM events e JOIN streams s ON s.id = stream
    WHERE origin = 'record' AND message_id GLOB 'evt-*' AND instr(s.name, '/')
"""
_COPIES = """
SELECT 'note', id, text FROM notes UNION ALL SELECT 'window', stream, frame FROM frames
UNION ALL SELECT 'receipt', key, reply FROM receipts
"""
_NAME = r"(?<![@\w.-])[@\w.-]++"
_MENTIONS = {
    "{}": re.compile(rf"(?:{_NAME}/)?\b(?:crys|evt|ep|ctx|rule)-\d{{1,15}}"),
    "{}/*": re.compile(rf"{_NAME}(?= \((?:agent|coordinator)\))"),
    "{}/task": re.compile(r"(?<![\w.-])[\w.-]{1,48}-[0-9a-f]{8}\b"),
    "task": re.compile(r"Your task, from "),
}


def migrate(db: sqlite3.Connection) -> None:
    db.executescript(f"BEGIN; {_SCRIPT}")
    for kind, copy, stored in db.execute(_COPIES):
        text = stored.replace("\\n", " ")  # In JSON, its `n` would join the next word.
        sources = {form.format(id) for form, cue in _MENTIONS.items() for id in cue.findall(text)}
        rows = ((kind, copy, source) for source in sources)
        db.executemany("INSERT OR IGNORE INTO provenance VALUES (?, ?, ?)", rows)
