"""Finds the sentences of a user that should keep holding, and keeps them in view."""
