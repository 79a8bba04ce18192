"""Format 8 of `vault.db`: what is common to all users, and what tells a host's text from theirs.

Format 7 did not record whether a crystal or a pin was written in a session. One counts as common
unless its traces show that it was. Each unnamed session has its kind decided by its next window.
"""

SCRIPT = """
ALTER TABLE streams ADD settled INTEGER NOT NULL DEFAULT 0;
UPDATE streams SET settled = user != '' AND EXISTS (SELECT 1 FROM turns WHERE stream = streams.id);

ALTER TABLE crystals ADD common_from INTEGER;
WITH writing AS MATERIALIZED (SELECT raw FROM events WHERE instr(lower(raw), '<vault_write'))
UPDATE crystals SET common_from = 1 WHERE user = '' AND CASE
    WHEN EXISTS (
        SELECT 1 FROM crystal_sources s JOIN events e ON e.id = s.event
        WHERE s.crystal = crystals.id AND e.origin = 'user'
    ) THEN 0
    ELSE NOT EXISTS (
        SELECT 1 FROM crystal_versions v, writing
        WHERE v.crystal = crystals.id AND v.author != 'admin' AND instr(raw, v.text)
    ) END;

ALTER TABLE rules ADD common INTEGER NOT NULL DEFAULT 0;
UPDATE rules SET common = 1 WHERE lifetime = 'lasting' AND pinned_by = 'admin'
    AND stream IN (SELECT id FROM streams WHERE user = '');

CREATE TABLE scratchpad_projects (
    user TEXT NOT NULL, project TEXT NOT NULL, PRIMARY KEY (user, project)
) WITHOUT ROWID;
INSERT OR IGNORE INTO scratchpad_projects
    SELECT written.user, s.project
    FROM (
        SELECT user, max(time) AS time FROM audit WHERE subject = 'scratchpad' GROUP BY user
    ) written
    JOIN events e ON NOT e.expired AND e.time BETWEEN written.time - 1 AND written.time + 1
    JOIN streams s ON s.id = e.stream AND s.user = written.user
    WHERE instr(lower(e.raw), '<scratchpad');

CREATE TABLE shapes (
    shape TEXT NOT NULL, event INTEGER NOT NULL, PRIMARY KEY (shape, event)
) WITHOUT ROWID;
CREATE INDEX shapes_by_event ON shapes (event);
CREATE INDEX statement_terms_by_statement ON statement_terms (statement);
CREATE INDEX rules_by_statement ON rules (statement)
"""
