"""Format 3 of `vault.db`: statements, their links, and rules with lifetimes.

Telling a rule from a remark is the hub's business. It reads the old events and rules again when it
first opens the vault, for as long as `meta` has `statements due`.
"""

SCRIPT = """
CREATE TABLE statements (
    id INTEGER PRIMARY KEY AUTOINCREMENT, event INTEGER NOT NULL, text TEXT NOT NULL,
    kind TEXT NOT NULL, score REAL NOT NULL, asked TEXT NOT NULL,
    compared INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX statements_by_event ON statements (event);
CREATE INDEX statements_to_compare ON statements (id) WHERE NOT compared;
CREATE TABLE statement_terms (
    term TEXT NOT NULL, marked INTEGER NOT NULL, statement INTEGER NOT NULL,
    PRIMARY KEY (term, marked, statement)
) WITHOUT ROWID;
CREATE TABLE links (
    earlier INTEGER NOT NULL, later INTEGER NOT NULL, changes INTEGER NOT NULL, how TEXT NOT NULL,
    PRIMARY KEY (earlier, later)
) WITHOUT ROWID;
CREATE INDEX links_by_later ON links (later);

DROP INDEX rules_by_stream;
DROP INDEX rules_by_score;
UPDATE rules SET form = form + coalesce(meaning, 0);
ALTER TABLE rules DROP COLUMN meaning;
ALTER TABLE rules RENAME COLUMN form TO score;
ALTER TABLE rules ADD lifetime TEXT NOT NULL DEFAULT 'task';
ALTER TABLE rules ADD reason TEXT NOT NULL DEFAULT '';
ALTER TABLE rules ADD statement INTEGER;
ALTER TABLE rules ADD lifted_by INTEGER;
CREATE INDEX rules_by_stream ON rules (stream);
CREATE INDEX lasting_rules ON rules (id) WHERE lifetime = 'lasting';

INSERT INTO meta SELECT 'statements due', 1 WHERE EXISTS (SELECT 1 FROM streams)
"""
