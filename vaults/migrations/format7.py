"""Format 7 of `vault.db`: how far each session was reflected on, and what that marked."""

SCRIPT = """
CREATE TABLE reflections (
    stream INTEGER PRIMARY KEY, through INTEGER NOT NULL, attempts INTEGER NOT NULL,
    tried REAL NOT NULL, problem TEXT NOT NULL
);
CREATE TABLE marks (
    statement INTEGER NOT NULL, kind TEXT NOT NULL, other INTEGER NOT NULL,
    sentence INTEGER NOT NULL, PRIMARY KEY (statement, kind, other)
) WITHOUT ROWID;
CREATE INDEX marks_by_other ON marks (kind, other);
CREATE TRIGGER statement_deleted AFTER DELETE ON statements
    BEGIN DELETE FROM marks WHERE statement = old.id; END
"""
