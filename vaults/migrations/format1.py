"""Format 1 of `vault.db`: the tables of release 0.1.0."""

SCRIPT = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
INSERT INTO meta VALUES ('id', lower(hex(randomblob(6))));

CREATE TABLE audit (
    id INTEGER PRIMARY KEY, time REAL NOT NULL, actor TEXT NOT NULL, action TEXT NOT NULL,
    subject TEXT NOT NULL, detail TEXT NOT NULL
);
CREATE TABLE receipts (
    key TEXT PRIMARY KEY, request TEXT NOT NULL, reply TEXT NOT NULL, time REAL NOT NULL
);
CREATE INDEX receipts_by_time ON receipts (time);

CREATE TABLE crystals (
    id INTEGER PRIMARY KEY AUTOINCREMENT, version INTEGER NOT NULL, hash TEXT, topic_key TEXT,
    pinned INTEGER NOT NULL, created REAL NOT NULL, updated REAL NOT NULL, deleted REAL
);
CREATE INDEX crystals_by_hash ON crystals (hash);
CREATE INDEX crystals_by_age ON crystals (pinned, updated) WHERE deleted IS NULL;
CREATE UNIQUE INDEX crystals_by_topic ON crystals (topic_key);
CREATE TABLE crystal_versions (
    crystal INTEGER NOT NULL, version INTEGER NOT NULL, text TEXT NOT NULL, summary TEXT,
    keywords TEXT NOT NULL, topic TEXT, author TEXT NOT NULL, time REAL NOT NULL,
    PRIMARY KEY (crystal, version)
);
CREATE TABLE crystal_keywords (
    crystal INTEGER NOT NULL, folded TEXT NOT NULL, PRIMARY KEY (crystal, folded)
) WITHOUT ROWID;
CREATE TABLE crystal_sources (
    crystal INTEGER NOT NULL, version INTEGER NOT NULL, event INTEGER NOT NULL,
    PRIMARY KEY (crystal, version, event)
) WITHOUT ROWID;

CREATE TABLE streams (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, updated REAL NOT NULL,
    sha256 TEXT
);
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT, stream INTEGER NOT NULL, parent INTEGER,
    position INTEGER NOT NULL, status TEXT NOT NULL, episode INTEGER, digest TEXT NOT NULL,
    origin TEXT NOT NULL, role TEXT NOT NULL, name TEXT, message_id TEXT, time REAL NOT NULL,
    size INTEGER NOT NULL, expired INTEGER NOT NULL DEFAULT 0, metadata TEXT, raw TEXT,
    body TEXT NOT NULL
);
CREATE UNIQUE INDEX branch ON events (stream, position) WHERE status = 'live';
CREATE INDEX off_branch ON events (stream, digest) WHERE status != 'live';
CREATE INDEX awaited ON events (stream) WHERE status = 'awaited';
CREATE INDEX events_by_time ON events (time) WHERE NOT expired;
CREATE INDEX events_by_episode ON events (episode, size);
CREATE INDEX events_by_origin ON events (stream, origin, position) WHERE status = 'live';
CREATE INDEX events_by_message_id ON events (stream, message_id) WHERE message_id IS NOT NULL;
CREATE TABLE speakers (name TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE items (
    number INTEGER PRIMARY KEY AUTOINCREMENT, stream INTEGER NOT NULL, id TEXT,
    event INTEGER NOT NULL, part INTEGER NOT NULL, kind TEXT NOT NULL, label TEXT NOT NULL,
    tokens INTEGER NOT NULL, hash TEXT NOT NULL, decision TEXT, remark TEXT NOT NULL DEFAULT '',
    shown TEXT NOT NULL DEFAULT 'whole', listed INTEGER NOT NULL DEFAULT 1,
    UNIQUE (id, stream), UNIQUE (event, part)
);
CREATE INDEX items_by_stream ON items (stream, decision);
CREATE TABLE rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT, stream INTEGER NOT NULL, event INTEGER,
    text TEXT NOT NULL, form REAL NOT NULL, meaning REAL, pinned_by TEXT,
    unpinned INTEGER NOT NULL DEFAULT 0, UNIQUE (event, text)
);
CREATE INDEX rules_by_stream ON rules (stream, meaning);
CREATE INDEX rules_by_score ON rules (stream, form + coalesce(meaning, 0));

CREATE TABLE windows (stream INTEGER PRIMARY KEY, state TEXT NOT NULL);
CREATE TABLE frames (
    id INTEGER PRIMARY KEY, stream INTEGER NOT NULL, place INTEGER NOT NULL,
    since INTEGER NOT NULL, until INTEGER, frame TEXT NOT NULL
);
CREATE INDEX frames_by_stream ON frames (stream, until, place);
CREATE TABLE notes (
    id INTEGER PRIMARY KEY, stream INTEGER NOT NULL, position INTEGER, kind TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX notes_by_position ON notes (stream, position);
CREATE TABLE echoes (
    stream INTEGER NOT NULL, digest TEXT NOT NULL, events TEXT NOT NULL, through INTEGER,
    PRIMARY KEY (stream, digest)
) WITHOUT ROWID;
CREATE TABLE turns (
    stream INTEGER NOT NULL, number INTEGER NOT NULL, time REAL NOT NULL, tokens INTEGER NOT NULL,
    full_tokens INTEGER NOT NULL, budget INTEGER NOT NULL, rewritten INTEGER NOT NULL,
    frames INTEGER NOT NULL, details TEXT NOT NULL, prompt TEXT, PRIMARY KEY (stream, number)
) WITHOUT ROWID;
CREATE INDEX turns_with_prompts ON turns (stream, number) WHERE prompt NOT NULL;
CREATE TABLE relays (
    id INTEGER PRIMARY KEY, stream INTEGER NOT NULL, chain TEXT NOT NULL, pair TEXT NOT NULL,
    prompt_digest TEXT NOT NULL, events TEXT NOT NULL
);
CREATE INDEX relays_by_chain ON relays (chain);
CREATE INDEX relays_by_stream ON relays (stream);

CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, source INTEGER NOT NULL,
    version INTEGER, stream INTEGER, place INTEGER, time REAL NOT NULL,
    stage INTEGER NOT NULL DEFAULT 0, hash TEXT NOT NULL, heading TEXT NOT NULL, text TEXT NOT NULL
);
CREATE INDEX passages_by_source ON passages (kind, source);
CREATE INDEX passages_by_place ON passages (stream, place);
CREATE INDEX passages_by_time ON passages (kind, time);
CREATE INDEX passages_pending ON passages (stage, kind) WHERE stage < 2;
CREATE TABLE vectors (hash TEXT NOT NULL UNIQUE, vector BLOB NOT NULL);
CREATE TABLE tree (
    version TEXT NOT NULL, built REAL NOT NULL, built_from INTEGER NOT NULL,
    stale INTEGER NOT NULL, labels TEXT NOT NULL, nodes BLOB
);
INSERT INTO tree VALUES (lower(hex(randomblob(6))), 0, 0, 0, '[""]', NULL);
CREATE TABLE placements (
    id INTEGER PRIMARY KEY, passage INTEGER NOT NULL, leaf INTEGER NOT NULL,
    parent INTEGER NOT NULL, label TEXT
);
CREATE TABLE removed_passages (id INTEGER PRIMARY KEY);
CREATE TABLE failures (
    subject TEXT PRIMARY KEY, job TEXT NOT NULL, error TEXT NOT NULL, time REAL NOT NULL
);

CREATE VIRTUAL TABLE event_terms USING fts5 (terms, tokenize = "ascii tokenchars '_'");
CREATE VIRTUAL TABLE event_vocabulary USING fts5vocab (event_terms, row);
CREATE VIRTUAL TABLE crystal_terms USING fts5 (terms, tokenize = "ascii tokenchars '_'");
CREATE VIRTUAL TABLE crystal_vocabulary USING fts5vocab (crystal_terms, row);
INSERT INTO meta VALUES ('event passages', 0), ('crystal passages', 0), ('crystal changes', 0);

CREATE TABLE inquiries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT NOT NULL, question TEXT NOT NULL,
    used REAL NOT NULL
);
CREATE TABLE inquiry_events (
    inquiry INTEGER NOT NULL, event INTEGER NOT NULL, forgotten INTEGER NOT NULL,
    PRIMARY KEY (inquiry, event)
) WITHOUT ROWID
"""
