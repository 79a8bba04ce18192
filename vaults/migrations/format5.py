"""Format 5 of `vault.db`: the tasks and rules that reach a session from other agents."""

SCRIPT = """
CREATE TABLE deliveries (
    task TEXT NOT NULL, stream INTEGER NOT NULL, is_over INTEGER NOT NULL,
    PRIMARY KEY (task, stream)
) WITHOUT ROWID;
CREATE INDEX deliveries_by_stream ON deliveries (stream, is_over);

ALTER TABLE rules ADD source TEXT;
ALTER TABLE rules ADD task TEXT NOT NULL DEFAULT '';
UPDATE rules SET source = '' WHERE event IS NULL AND pinned_by IS NULL
"""
