"""Format 6 of `vault.db`: a scratchpad's text is committed first, and removals are counted."""

SCRIPT = """
CREATE TABLE unsaved_scratchpads (file TEXT PRIMARY KEY, text TEXT NOT NULL);

INSERT INTO meta VALUES ('removals', 0);
CREATE TRIGGER count_removals AFTER DELETE ON passages
WHEN old.kind IN ('crystal', 'event', 'statement')
BEGIN UPDATE meta SET value = value + 1 WHERE key = 'removals'; END
"""
