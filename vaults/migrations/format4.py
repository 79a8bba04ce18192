"""Format 4 of `vault.db`: users, projects, time zones, and what is no longer shown unasked."""

SCRIPT = """
ALTER TABLE streams ADD user TEXT NOT NULL DEFAULT '';
ALTER TABLE streams ADD project TEXT NOT NULL DEFAULT '';
ALTER TABLE streams ADD timezone TEXT NOT NULL DEFAULT '';
CREATE INDEX streams_by_user ON streams (user, project);
CREATE INDEX streams_with_zones ON streams (user, updated) WHERE timezone != '';

ALTER TABLE events ADD utc_offset INTEGER;
ALTER TABLE events ADD muted INTEGER NOT NULL DEFAULT 0;
UPDATE events SET utc_offset = nullif(CAST(round(86400 * (
        julianday(substr(json_extract(body, '$.time'), 1, 19)) - julianday(time, 'unixepoch')
    ) / 60) AS INTEGER) * 60, 0)
    WHERE metadata NOT NULL AND origin != 'record'
    AND json_extract(body, '$.time') GLOB '????-??-??T??:??:??*[+-]??:??';

ALTER TABLE crystals ADD user TEXT NOT NULL DEFAULT '';
ALTER TABLE crystals ADD project TEXT NOT NULL DEFAULT '';
CREATE INDEX crystals_by_user ON crystals (user, project);
DROP INDEX crystals_by_topic;
CREATE UNIQUE INDEX crystals_by_topic ON crystals (topic_key, user, project);
ALTER TABLE crystal_sources ADD edited INTEGER NOT NULL DEFAULT 0;
CREATE INDEX crystal_sources_by_event ON crystal_sources (event);

ALTER TABLE audit ADD user TEXT NOT NULL DEFAULT ''
"""
