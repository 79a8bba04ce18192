"""The ways out, and back in: exports of one vault, and backups of a whole hub."""
