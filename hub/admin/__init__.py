"""Data in and out: transcripts, documents, exports, backups, expiry, erasure and the doctor."""

MANIFEST = "manifest.json"
"""The file that marks a folder as an export."""
