"""Work that follows a write in the background."""
