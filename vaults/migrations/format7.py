"""Format 7 of `vault.db`: what reflection has read and marked, and links that a person has cut."""

SCRIPT = """
CREATE TABLE reflections (
    stream INTEGER PRIMARY KEY, through INTEGER NOT NULL, attempts INTEGER NOT NULL,
    tried REAL NOT NULL, problem TEXT NOT NULL
);
CREATE TABLE marks (
    statement INTEGER NOT NULL, kind TEXT NOT NULL, other INTEGER NOT NULL,
    sentence INTEGER NOT NULL, PRIMARY KEY (statement, kind, other)
) WITHOUT ROWID;
ALTER TABLE links ADD cut INTEGER NOT NULL DEFAULT 0;
CREATE INDEX marks_by_other ON marks (kind, other);
CREATE TRIGGER statement_deleted AFTER DELETE ON statements
    BEGIN DELETE FROM marks WHERE statement = old.id; END
"""
