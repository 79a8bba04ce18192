"""The client's side of indexing: finds files, splits them, and sends what has changed."""
