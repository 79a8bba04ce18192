"""Format 6 of `vault.db`: a scratchpad's text is committed before its file is written."""

SCRIPT = "CREATE TABLE unsaved_scratchpads (file TEXT PRIMARY KEY, text TEXT NOT NULL)"
