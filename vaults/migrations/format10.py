"""Format 10 of `vault.db`: the vault's own figures are one row, in which each has its type."""

SCRIPT = """
CREATE TABLE state (
    id TEXT NOT NULL, model TEXT, generation INTEGER NOT NULL DEFAULT 0,
    removals INTEGER NOT NULL DEFAULT 0, event_passages INTEGER NOT NULL DEFAULT 0,
    crystal_passages INTEGER NOT NULL DEFAULT 0, split_through INTEGER NOT NULL DEFAULT 0,
    vector_sum BLOB, vector_count INTEGER NOT NULL DEFAULT 0,
    statements_due INTEGER NOT NULL DEFAULT 0
);
INSERT INTO state SELECT
    max(iif(key = 'id', value, NULL)), max(iif(key = 'model', value, NULL)),
    max(iif(key = 'generation', value, 0)), max(iif(key = 'removals', value, 0)),
    max(iif(key = 'event passages', value, 0)), max(iif(key = 'crystal passages', value, 0)),
    max(iif(key = 'split through', value, 0)), max(iif(key = 'vector sum', value, NULL)),
    max(iif(key = 'vector count', value, 0)), max(key = 'statements due')
FROM meta;

DROP TRIGGER count_removals;
DROP TABLE meta;
CREATE TRIGGER count_removals AFTER DELETE ON passages
WHEN old.kind IN ('crystal', 'event', 'statement')
BEGIN UPDATE state SET removals = removals + 1; END
"""
