"""The formats of `hub.db`. A released migration never changes: add the next one."""

import sqlite3
from pathlib import Path

from vaults.migrations import Migration

_1_FIRST = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
INSERT INTO meta VALUES ('id', lower(hex(randomblob(6))));
CREATE TABLE agents (
    name TEXT PRIMARY KEY COLLATE NOCASE, role TEXT NOT NULL, salt TEXT NOT NULL,
    created REAL NOT NULL
);
CREATE TABLE tokens (hash TEXT PRIMARY KEY, agent TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE audit (
    id INTEGER PRIMARY KEY, time REAL NOT NULL, actor TEXT NOT NULL, action TEXT NOT NULL,
    subject TEXT NOT NULL, detail TEXT NOT NULL
);

CREATE TABLE grants (
    id INTEGER PRIMARY KEY AUTOINCREMENT, granter TEXT NOT NULL, holder TEXT NOT NULL,
    owner TEXT NOT NULL, subject TEXT NOT NULL, events TEXT NOT NULL, part INTEGER, via INTEGER,
    expires REAL, revoked REAL
);
CREATE INDEX grants_by_holder ON grants (holder) WHERE revoked IS NULL;
CREATE INDEX grants_by_granter ON grants (granter) WHERE revoked IS NULL;
CREATE INDEX grants_by_source ON grants (via);
CREATE INDEX grants_by_owner ON grants (owner) WHERE revoked IS NULL;

CREATE TABLE delegations (
    child TEXT PRIMARY KEY, parent TEXT NOT NULL, session TEXT NOT NULL, depth INTEGER NOT NULL,
    task TEXT NOT NULL, slice TEXT NOT NULL, key TEXT, ends REAL NOT NULL, outcome TEXT, result TEXT
);
CREATE INDEX delegations_by_parent ON delegations (parent, ends);

CREATE TABLE workspaces (name TEXT PRIMARY KEY COLLATE NOCASE, settings TEXT NOT NULL);
INSERT INTO workspaces VALUES ('default', '{"running": false}');
CREATE TABLE publications (
    agent TEXT NOT NULL, session TEXT NOT NULL, workspace TEXT NOT NULL, copied INTEGER,
    PRIMARY KEY (agent, session, workspace)
)
"""

# A return names the crystals that it hands back, and the grants of them say which those are.
_2_PROVENANCE = """
CREATE TABLE provenance (
    kind TEXT NOT NULL, copy TEXT NOT NULL, source TEXT NOT NULL, PRIMARY KEY (kind, copy, source)
) WITHOUT ROWID;
INSERT INTO provenance SELECT 'task', child, parent || '/session:' || session FROM delegations;
INSERT OR IGNORE INTO provenance
    SELECT 'task', child, owner || '/' || subject FROM delegations
    JOIN grants ON granter = child AND holder = parent AND owner = child;
INSERT OR IGNORE INTO provenance
    SELECT 'slice', child, json_extract(value, '$.id')
    FROM delegations, json_each(slice, '$.entries')
"""

_3_SCOPES = """
ALTER TABLE audit ADD user TEXT NOT NULL DEFAULT '';
ALTER TABLE delegations ADD user TEXT NOT NULL DEFAULT '';
ALTER TABLE delegations ADD project TEXT NOT NULL DEFAULT ''
"""

_4_TEAMS = """
ALTER TABLE delegations RENAME child TO id;
ALTER TABLE delegations ADD assignee TEXT NOT NULL DEFAULT '';
ALTER TABLE delegations ADD began REAL NOT NULL DEFAULT 0;
UPDATE delegations SET assignee = id;
CREATE INDEX delegations_by_assignee ON delegations (assignee, ends);

ALTER TABLE grants ADD task TEXT NOT NULL DEFAULT '';

CREATE TABLE standing_rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT, workspace TEXT NOT NULL, text TEXT NOT NULL,
    time REAL NOT NULL, UNIQUE (workspace, text)
)
"""

_5_ERASURES = """
CREATE TABLE erasures (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, vault TEXT, target TEXT);
CREATE TABLE unscrubbed (vault TEXT PRIMARY KEY, lost_events INTEGER NOT NULL) WITHOUT ROWID
"""

_6_SPENDING = "CREATE TABLE spending (day TEXT PRIMARY KEY, tokens INTEGER NOT NULL) WITHOUT ROWID"


def _7_personal_agents_and_made_vaults(db: sqlite3.Connection) -> None:
    """A vault's file is made on first use, so the folders beside `hub.db` say which were."""
    db.executescript(
        """BEGIN; ALTER TABLE agents ADD personal INTEGER NOT NULL DEFAULT 0;
           CREATE TABLE made_vaults (name TEXT PRIMARY KEY) WITHOUT ROWID"""
    )
    data = Path(db.execute("PRAGMA database_list").fetchone()[2]).parent
    names = db.execute("SELECT name FROM agents UNION SELECT '@' || name FROM workspaces")
    made = [(name,) for (name,) in names if (data / "vaults" / name).is_dir()]
    db.executemany("INSERT INTO made_vaults VALUES (?)", made)


_8_LOGINS = """
CREATE TABLE logins (hash TEXT PRIMARY KEY, kind TEXT NOT NULL, ends REAL NOT NULL) WITHOUT ROWID
"""

MIGRATIONS: tuple[Migration, ...] = (
    _1_FIRST,
    _2_PROVENANCE,
    _3_SCOPES,
    _4_TEAMS,
    _5_ERASURES,
    _6_SPENDING,
    _7_personal_agents_and_made_vaults,
    _8_LOGINS,
)
