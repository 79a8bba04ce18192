"""Format 9 of `vault.db`: vectors in 8 bits, a sentence's labels, and what is withheld.

The user's sentences have their vectors as statements alone. All sentences are labelled again in
the background, but a statement that is a rule already stays one.
"""

import sqlite3

import numpy as np

_SCRIPT = """
ALTER TABLE statements ADD tells REAL;
ALTER TABLE statements ADD vital REAL;
ALTER TABLE statements ADD bar REAL NOT NULL DEFAULT 0;
ALTER TABLE statements ADD change REAL NOT NULL DEFAULT 0;
ALTER TABLE statements ADD standing REAL NOT NULL DEFAULT 0;
ALTER TABLE statements ADD of_work REAL NOT NULL DEFAULT 0;
ALTER TABLE statements ADD topic TEXT NOT NULL DEFAULT '';
ALTER TABLE statements ADD act TEXT NOT NULL DEFAULT 'plain';
ALTER TABLE statements ADD frame TEXT NOT NULL DEFAULT '';
ALTER TABLE statements ADD reach TEXT NOT NULL DEFAULT 'here';
ALTER TABLE statements ADD ends REAL;
ALTER TABLE statements ADD refutes INTEGER;
CREATE INDEX statements_by_standing ON statements (standing) WHERE standing > 0;
CREATE INDEX statements_by_topic ON statements (topic) WHERE topic != '';
CREATE INDEX statements_that_act ON statements (act) WHERE act != 'plain';
CREATE INDEX statements_that_refute ON statements (refutes) WHERE refutes NOT NULL;
UPDATE statements SET tells = 1 WHERE kind IN ('hold', 'task', 'lasting');
UPDATE statements SET bar = 0.9
    WHERE event IN (SELECT event FROM statements GROUP BY event HAVING count(*) > 30);

ALTER TABLE statements ADD withheld INTEGER;
ALTER TABLE events ADD original TEXT;
ALTER TABLE events ADD confided INTEGER NOT NULL DEFAULT 0;
CREATE INDEX confided_events ON events (stream) WHERE confided;
CREATE TABLE withholdings (
    id INTEGER PRIMARY KEY AUTOINCREMENT, user TEXT NOT NULL, subject TEXT NOT NULL,
    time REAL NOT NULL, plea TEXT NOT NULL, turn INTEGER
);
CREATE TABLE withheld (
    withholding INTEGER NOT NULL, kind TEXT NOT NULL, source INTEGER NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (withholding, kind, source, text)
) WITHOUT ROWID;
CREATE INDEX withheld_by_source ON withheld (kind, source);

ALTER TABLE passages ADD tells REAL;
DELETE FROM passages WHERE kind = 'sentence' AND source IN (
    SELECT p.id FROM passages p JOIN events e ON e.id = p.source
    WHERE p.kind = 'event' AND e.origin = 'user'
);
UPDATE passages SET stage = 1 WHERE stage = 2 AND kind IN ('statement', 'sentence');
UPDATE vectors SET vector = in_8_bits(vector)
"""


def migrate(db: sqlite3.Connection) -> None:
    db.create_function("in_8_bits", 1, _in_8_bits)
    db.executescript(f"BEGIN; {_SCRIPT}")


def _in_8_bits(stored: bytes) -> bytes:
    vector = np.frombuffer(stored, "<f4")
    return bytes((vector * (127 / max(np.abs(vector).max(), 1e-9))).round().astype(np.int8))
