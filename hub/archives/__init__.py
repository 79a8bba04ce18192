"""The ways out, and back in: exports of one vault, and backups of a whole hub."""

MANIFEST = "manifest.json"
"""The file that marks a folder as an export."""
