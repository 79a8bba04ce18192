"""Statements: the user's own sentences, what kind each is, and which later ones bear on it."""
